"""Replays: all that is needed to play a match again, as one small JSON document."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from caverna.engine.controller import RESIGN
from caverna.engine.game import Game, Step
from caverna.engine.match import Match
from caverna.engine.seats import seat_count
from caverna.game_loading import describe_game, rebuild_game
from caverna.plugin.registry import Registry
from caverna.replays.replay_ending import Ending
from caverna.replays.replay_format import FORMAT, ONE_SEAT, SEVERAL_SEATS, as_runs, read_fields
from caverna.support.errors import CavernaError
from caverna.support.textfile import read_text, write_text

__all__ = ["VERSION", "Ending", "Replay"]

VERSION = SEVERAL_SEATS

_MAX_BYTES = 200_000_000


@dataclass(frozen=True, kw_only=True)
class Replay:
    setup: dict[str, Any]
    """From `describe_game`."""
    agent: str
    seed: int
    actions: tuple[str, ...]
    """As in `Match.actions`. With several movers in a turn there are more than `end.turns`."""
    end: Ending
    player: int = 0
    opponents: tuple[str, ...] = ()

    @classmethod
    def of(cls, match: Match[Any]) -> "Replay":
        return cls(
            setup=describe_game(match.game),
            agent=match.agent,
            opponents=match.opponents,
            seed=match.seed,
            actions=tuple(match.actions),
            end=Ending.of(match),
        )

    @classmethod
    def of_interrupted(cls, match: Match[Any]) -> "Replay":
        """A signal can land in the middle of a turn, so trust only the list of actions."""
        again = Match(
            match.game,
            seed=match.seed,
            max_turns=match.max_turns,
            agent=match.agent,
            opponents=match.opponents,
        )
        for action in match.actions:
            again.play(action)
        return cls.of(again)

    @classmethod
    def read(cls, path: Path) -> "Replay":
        text = read_text(path, max_bytes=_MAX_BYTES, limit="a replay may hold 200 MB")
        return cls.parse(text, source=str(path))

    @classmethod
    def parse(cls, text: str, *, source: str) -> "Replay":
        return cls(**read_fields(text, source))

    @property
    def agents(self) -> tuple[str, ...]:
        """The name in each seat, in the order of `end.seats`."""
        unnamed = [""] * (len(self.end.opponents) - len(self.opponents))
        return self.agent, *self.opponents, *unnamed

    def dump(self) -> str:
        opponents = self.agents[1:]
        data = {
            "format": FORMAT,
            "version": SEVERAL_SEATS if opponents else ONE_SEAT,
            "setup": self.setup,
            "agent": self.agent,
            **({"opponents": opponents} if opponents else {}),
            "player": self.player,
            "seed": self.seed,
            "actions": as_runs(self.actions),
            "end": self.end.as_json(),
        }
        return json.dumps(data, separators=(",", ":")) + "\n"

    def write(self, path: Path) -> None:
        write_text(path, self.dump())

    def game(self, registry: Registry) -> Game[Any]:
        game = rebuild_game(self.setup, registry)
        if (seats := seat_count(game)) != (recorded := len(self.end.seats)):
            has = f"{recorded} seat{'s' * (recorded != 1)}"
            raise CavernaError(f"it has {has}, and {game.name} has {seats}.")
        return game

    def steps(self, match: Match[Any]) -> Iterator[Step[Any]]:
        """Each turn's step, played in a fresh match with this replay's seed, while it lasts."""
        for action in self.actions:
            if match.result is not None:
                return
            turn = match.turn
            step = match.play(action)
            if match.turn > turn or match.result is not None:
                yield step

    def simulate(self, game: Game[Any]) -> Ending:
        """How the match ends when it is played again."""
        called_off = any(seat.outcome == "turn-limit" for seat in self.end.seats)
        match = Match(game, seed=self.seed, max_turns=self.end.turns if called_off else None)
        for action in self.actions:
            if match.result is not None:
                break
            match.play(action)
        # The rules cannot reproduce these two endings, so they are taken on trust.
        if match.result is None and (reasons := self._reasons("forfeit")):
            match.forfeit_all(reasons)
        elif match.result is None and (reasons := self._reasons("resigned")):
            player, reason = reasons.popitem()
            match.play(RESIGN, player=player, reason=reason)
        return Ending.of(match)

    def differences(self, simulated: Ending) -> list[str]:
        again = simulated.checked_facts()
        found = [
            f"{name}: recorded {recorded}, simulated {again.get(name)}"
            for name, recorded in self.end.checked_facts().items()
            if recorded != again.get(name)
        ]
        if not self.end.turns <= len(self.actions) <= self.end.turns * len(self.end.seats):
            found.append(f"actions: {len(self.actions)} for {self.end.turns} recorded turns")
        return found

    def _reasons(self, outcome: str) -> dict[int, str]:
        seats = enumerate(self.end.seats)
        return {player: seat.reason for player, seat in seats if seat.outcome == outcome}
