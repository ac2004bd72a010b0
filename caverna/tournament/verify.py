"""Plays the stored replays again, and compares them with their rows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from caverna.game_loading import rebuild_game
from caverna.plugin.registry import Registry
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError, InputError
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import MatchRow


def verify(
    rows: Iterable[MatchRow], results: Results, registry: Registry
) -> Iterator[tuple[MatchRow, list[str]]]:
    """Each row, with what is wrong in its match."""
    registry.games[results.rules.game]  # raises one error if the game is not installed
    game_for = lru_cache(maxsize=2)(lambda setup: rebuild_game(json.loads(setup), registry))
    for row in rows:
        try:
            replay = results.replay(row)
            ending = replay.simulate(game_for(json.dumps(replay.setup)))
        except CavernaError as error:
            yield row, [error.cause if isinstance(error, InputError) else str(error)]
        else:
            of_rows = _differences(results.seats(row), replay.seed, ending)
            yield row, [*of_rows, *replay.differences(ending)]


def _differences(rows: Sequence[MatchRow], seed: int, ending: Replay) -> Iterator[str]:
    if len(rows) != len(ending.results):
        yield f"seats: stored {len(rows)}, simulated {len(ending.results)}"
    for row, seat in zip(rows, ending.results, strict=False):
        whose = "" if row.opponent is None else f"{row.agent}'s "
        again = {"seed": seed, "outcome": seat.outcome, "turns": seat.turns, "score": seat.score}
        for name, value in again.items():
            if (stored := getattr(row, name)) != value:
                yield f"{whose}{name}: stored {stored}, simulated {value}"
        if row.outcome == seat.outcome and (row.fault is None) == (row.outcome == "forfeit"):
            yield f"{whose}fault: stored {row.fault or 'none'}, with the outcome {row.outcome}"
