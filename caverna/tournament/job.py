"""Plays one match of a tournament, with each agent in a process of its own."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from caverna.engine.game import Game
from caverna.engine.match import Match, Result
from caverna.game_loading import rebuild_game
from caverna.isolation.referee import SeatReport, play_isolated
from caverna.isolation.sandbox import SandboxSpec
from caverna.plugin.registry import Registry
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError, printable
from caverna.tournament.entrants import Entrant
from caverna.tournament.maps import TournamentMap
from caverna.tournament.names import short_digest
from caverna.tournament.store.metadata import Rules
from caverna.tournament.store.rows import MatchRow, PlayedMatch

_TRIES = 3


@dataclass(frozen=True, kw_only=True)
class MatchJob:
    """A match that is yet to be played: the job that an executor calls."""

    rules: Rules
    sandbox: SandboxSpec | None
    seats: Sequence[Entrant]
    map: TournamentMap
    repeat: int
    seed: int

    def __call__(self) -> PlayedMatch:
        specs = [entrant.spec for entrant in self.seats]
        for _ in range(_TRIES):
            match = self._match()
            reports = play_isolated(match, specs, self.rules.limits, sandbox=self.sandbox)
            # If the process that starts agents dies, blame the agent only if it happens every time.
            if not any(report.server_lost for report in reports):
                break
        rows = list(map(self._row, match.results, reports))
        return PlayedMatch(rows, [report.log for report in reports], _bare_replay(match))

    def _match(self) -> Match[Any]:
        game = _game(self.map.setup)
        return Match(
            game,
            seed=self.seed,
            max_turns=self.rules.max_turns or game.turn_limit,
            fog=self.rules.fog,
            agent=self.seats[0].name,
            opponents=[entrant.name for entrant in self.seats[1:]],
            registry=_registry(),
        )

    def _row(self, result: Result, report: SeatReport) -> MatchRow:
        if not math.isfinite(result.score):
            place = f"{result.agent} on {result.map}, seed {result.seed}"
            raise CavernaError(f"{place}: {result.game} gave {result.score}, which is no score.")
        keys = [entrant.key for entrant in self.seats]
        return MatchRow(
            **vars(replace(result, score=float(result.score), reason=printable(result.reason))),
            # With a letter in front, no spreadsheet takes it for a number.
            id="m" + short_digest(*keys, self.map.key, self.repeat)[:12],
            repeat=self.repeat,
            fault=report.fault,
            answers=report.answers,
            seconds=report.seconds,
            slowest=report.slowest,
            opponent=self.seats[1 - result.player].name if len(keys) > 1 else None,
        )


def _bare_replay(match: Match[Any]) -> str:
    return replace(Replay.of(match).with_agents(), setup={}).dump()


@cache
def _registry() -> Registry:
    return Registry()


@lru_cache(maxsize=2)  # matches come map by map
def _game(setup: str) -> Game[Any]:
    return rebuild_game(json.loads(setup), _registry())
