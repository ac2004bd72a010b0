"""Chooses the logs and replays that a page holds, within bounds and fairly to all agents."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from caverna.engine.game import Game
from caverna.engine.match import Result
from caverna.game_loading import rebuild_game
from caverna.plugin.registry import Registry
from caverna.replays.replay import Replay
from caverna.report.pages.frames import PackedFrames, pack_frames, tile_codes
from caverna.support.errors import CavernaError, InputError, printable
from caverna.tournament.store.results import Results
from caverna.tournament.store.rows import MatchRow


class Side(NamedTuple):
    """One agent's side of a match, as a page shows it."""

    id: str
    """In the page's addresses. Both sides of a match have the same."""
    results: Results
    row: MatchRow
    opponent: str | None
    """What the page calls the row's opponent."""
    note: str = ""
    verdict: str = ""
    """Either "passed" or "failed", if the match was marked."""


@dataclass(frozen=True, kw_only=True)
class Bounds:
    replays: int
    frames: float
    frames_each: int
    replay_bytes: int = 4_000_000
    log_characters: int = 3_000_000


def by_interest(sides: Iterable[Side], owner: Callable[[Side], Hashable]) -> list[Side]:
    """The owners take turns, and each shows one match of every ending before a second of any."""
    endings: dict[Hashable, dict[str, list[Side]]] = defaultdict(lambda: defaultdict(list))
    for side in sorted(sides, key=lambda side: side.row.repeat):
        endings[owner(side)][side.row.fault or side.row.outcome].append(side)
    return _in_turn([_in_turn(list(own.values())) for own in endings.values()])


def choose_logs(sides: Sequence[Side], bounds: Bounds) -> dict[str, Any]:
    """The different texts, and which of them each side printed, by its id and seat."""
    numbers, chosen, room = {"": 0}, {}, bounds.log_characters
    for side in sides:
        log = side.results.log(side.row)
        if log not in numbers and len(log) <= room:
            numbers[log] = len(numbers)
            room -= len(log)
        if log in numbers:
            chosen[f"{side.id}/{side.row.player}"] = numbers[log]
    return {"logs": [printable(log, keep="\n\t") for log in numbers], "logOf": chosen}


def choose_replays(registry: Registry, *groups: tuple[Sequence[Side], Bounds]) -> dict[str, Any]:
    """The different replays, which of them each match has, and why any could not be made.

    Each group of sides has bounds of its own.
    """
    numbers: dict[str, int] = {}
    chosen, failed, games = {}, {}, {}
    for sides, bounds in groups:
        size = cost = 0
        # A match of no turns has nothing to show but its map.
        matches = {side.id: side for side in sorted(sides, key=lambda side: side.row.turns == 0)}
        for side in list(matches.values())[: bounds.replays]:
            if size > bounds.replay_bytes or cost >= bounds.frames:
                break
            try:
                game, frames = _frames(side, bounds, registry)
            except Exception as error:  # the game's own code runs here, and may raise anything
                failed[side.id] = printable(_cause(error))
                continue
            if frames.text not in numbers:
                numbers[frames.text] = len(numbers)
                size, cost = size + len(frames.text), cost + frames.cost
            chosen[side.id], games[game.name] = numbers[frames.text], game
    tiles = {
        name: {code: vars(tile) for tile, code in tile_codes(game.tiles).items()}
        for name, game in games.items()
    }
    return {"replays": list(numbers), "replayOf": chosen, "failed": failed, "tiles": tiles}


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return error.cause
    return str(error) if isinstance(error, CavernaError) else repr(error)


def _frames(side: Side, bounds: Bounds, registry: Registry) -> tuple[Game[Any], PackedFrames]:
    replay = side.results.replay(side.row)
    game = _game(json.dumps(replay.setup), registry)
    fog = side.results.fog and side.opponent is None
    return game, _packed(
        game, replay.actions, replay.with_agents().results, fog, bounds.frames_each
    )


@lru_cache(maxsize=512)
def _packed(
    game: Game[Any], actions: tuple[str, ...], results: tuple[Result, ...], fog: bool, most: int
) -> PackedFrames:
    """Many agents play a map the same way. Without their names, that is packed once."""
    replay = Replay(setup={}, actions=actions, results=results, digest="")
    return pack_frames(replay, game, fog=fog, most=most)


@lru_cache(maxsize=64)
def _game(setup: str, registry: Registry) -> Game[Any]:
    return rebuild_game(json.loads(setup), registry)


def _in_turn(queues: Sequence[Sequence[Side]]) -> list[Side]:
    return [side for heads in zip_longest(*queues) for side in heads if side is not None]
