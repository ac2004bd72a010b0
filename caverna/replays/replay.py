"""Replays: all that is needed to play a match again, and the check that it ends the same way."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from caverna.engine.game import Game, Step
from caverna.engine.match import Match, Result
from caverna.game_loading import describe_game, rebuild_game
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError, counted
from caverna.support.textfile import read_text, write_text

_MAX_BYTES = 200_000_000


@dataclass(frozen=True, kw_only=True)
class Replay:
    setup: dict[str, Any]
    """From `describe_game`."""
    actions: tuple[str, ...]
    """As in `Match.actions`. With several movers in a turn there are more than `end.turns`."""
    results: tuple[Result, ...]
    """One for each seat."""
    digest: str
    """Of the last state."""

    @classmethod
    def of(cls, match: Match[Any]) -> "Replay":
        state = json.dumps(match.game.encode(match.state), sort_keys=True, separators=(",", ":"))
        return cls(
            setup=describe_game(match.game),
            actions=tuple(match.actions),
            results=match.results or match.results_so_far(),
            digest=hashlib.sha256(state.encode()).hexdigest()[:32],
        )

    @classmethod
    def of_interrupted(cls, match: Match[Any]) -> "Replay":
        """A signal can arrive in the middle of a turn, so rebuild the match from its actions."""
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
    def read(cls, path: Path, *, max_turns: int | None = None) -> "Replay":
        text = read_text(path, max_bytes=_MAX_BYTES, limit="a replay may hold 200 MB")
        return cls.parse(text, source=str(path), max_turns=max_turns)

    @classmethod
    def parse(cls, text: str, *, source: str, max_turns: int | None = None) -> "Replay":
        """`max_turns` raises the limit on its length, for a match that was allowed so many."""
        from caverna.replays import replay_format  # msgspec, which most commands do not need

        return cls(**replay_format.read_fields(text, source, max_turns))

    def dump(self) -> str:
        from caverna.replays import replay_format

        return replay_format.dump(self.setup, self.actions, self.results, self.digest)

    def write(self, path: Path) -> None:
        write_text(path, self.dump())

    @property
    def end(self) -> Result:
        """The first seat's result."""
        return self.results[0]

    @property
    def seed(self) -> int:
        return self.end.seed

    @property
    def agents(self) -> tuple[str, ...]:
        return tuple(result.agent for result in self.results)

    def with_agents(self, names: Sequence[str] = ()) -> "Replay":
        """The same match with these names in its seats. A seat without one is left unnamed."""
        unused = iter(names)
        results = tuple(replace(result, agent=next(unused, "")) for result in self.results)
        return replace(self, results=results)

    def game(self, registry: Registry) -> Game[Any]:
        game = rebuild_game(self.setup, registry)
        if game.players != (recorded := len(self.results)):
            has = counted(recorded, "seat")
            raise CavernaError(f"it has {has}, and {game.name} has {game.players}.")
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

    def simulate(self, game: Game[Any]) -> "Replay":
        """The match as it goes when it is played again."""
        called_off = any(result.outcome == "turn-limit" for result in self.results)
        match = Match(game, seed=self.seed, max_turns=self.end.turns if called_off else None)
        for _ in self.steps(match):
            pass
        # The rules cannot reproduce these two endings, so they are taken on trust.
        withdrawn = {
            result.player: (result.outcome, result.reason)
            for result in self.results
            if result.outcome in ("forfeit", "resigned")
        }
        if match.result is None and withdrawn:
            match.withdraw(withdrawn)
        return Replay.of(match).with_agents(self.agents)

    def differences(self, simulated: "Replay") -> list[str]:
        again = simulated._checked_values()
        found = [
            f"{name}: recorded {recorded}, simulated {again.get(name)}"
            for name, recorded in self._checked_values().items()
            if recorded != again.get(name)
        ]
        if not self.end.turns <= len(self.actions) <= self.end.turns * len(self.results):
            found.append(f"actions: {len(self.actions)} for {self.end.turns} recorded turns")
        return found

    def _checked_values(self) -> dict[str, object]:
        """What must come out the same when the match is played again."""
        values = {name: getattr(self.end, name) for name in ("outcome", "turns", "score")}
        values["digest"] = self.digest
        for result in self.results[1:]:
            values[f"outcome of seat {result.player}"] = result.outcome
            values[f"score of seat {result.player}"] = result.score
        return values
