"""The turn engine. A match advances one turn per call and never waits."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, Protocol

from caverna.engine.chance import restore_stream, save_stream
from caverna.engine.controller import RESIGN, Observation
from caverna.engine.game import Game, State, Step
from caverna.engine.seats import check_opponents, seat_seed
from caverna.support.seeds import agent_seed, derive_seed

Outcome = Literal["won", "lost", "drawn", "resigned", "turn-limit", "forfeit", "unfinished"]


@dataclass(frozen=True, kw_only=True)
class Result:
    """How a match ended for one seat."""

    agent: str
    """The name of the agent in that seat."""
    map: str
    """The map's name."""
    seed: int
    """The match's seed."""
    outcome: Outcome
    """One of "won", "lost", "drawn", "resigned", "turn-limit" and "forfeit".

    Only in the replay of a match that was left before its end can it be "unfinished".
    """
    turns: int
    """Turns played, by all seats together."""
    score: float
    """The game's score for the seat, or 0 after its forfeit."""
    reason: str
    """Why it ended, in words; it may be empty."""
    game: str
    """The game's name."""
    player: int = 0
    """The seat, counted from 0."""


class _HasHooks(Protocol):
    @property
    def hooks(self) -> Any: ...


class Match(Generic[State]):
    """One game played from its start. `agent` and `opponents` name the seats, in order.

    With a `registry`, its plugins hear of the start, each turn and the finish.
    """

    def __init__(
        self,
        game: Game[State],
        *,
        seed: int = 0,
        max_turns: int | None = None,
        fog: bool = False,
        agent: str = "",
        opponents: Sequence[str] = (),
        registry: _HasHooks | None = None,
    ) -> None:
        check_opponents(game, opponents)
        self.game = game
        """The rules, as a watcher sees them."""
        self.seed = seed
        """It fixes the game's random numbers, and each seat's `rng`."""
        self.max_turns = max_turns
        """The turn after which the match is stopped, or None."""
        self.fog = fog
        """Whether agents get only the view."""
        self.agent = agent
        """The name of the agent in seat 0."""
        self.players = players = game.players
        """How many seats there are."""
        self.opponents = (*opponents, *[""] * (players - 1 - len(opponents)))
        """The names in the further seats."""
        self._chance = Random(derive_seed(seed, "game"))
        self.start = game.deal(self._chance)
        """The state before the first turn."""
        self.state = self.start
        """The state now."""
        self.turn = 0
        """Turns played so far."""
        self.actions: list[str] = []
        """The actions played so far. If seats move at once, a turn adds one for each seat."""
        self.waiting_for = self._movers(self.state)
        """The seats that have yet to answer in this turn; none once the match is over."""
        self.results: tuple[Result, ...] = ()
        """One for each seat, once the match is over."""
        self.result: Result | None = None
        """Seat 0's. None until the match is over."""
        self._seats = [game.for_player(player) for player in range(players)]
        self._rngs = [Random(agent_seed(seat_seed(seed, player))) for player in range(players)]
        self._held: dict[int, str] = {}
        self._hooks = registry.hooks if registry else None
        # Even a hook that nobody implements costs a fifth of a turn.
        listened = self._hooks and self._hooks.caverna_turn_played.get_hookimpls()
        self._turn_played = self._hooks.caverna_turn_played if self._hooks and listened else None
        if self._hooks:
            self._hooks.caverna_match_started(match=self)
        if self._is_decided():
            self._finish("")

    def observe(self, player: int | None = None) -> Observation:
        """What a seat is told; by default the first that the match is waiting for."""
        if player is None:
            player = self.waiting_for[0] if self.waiting_for else 0
        elif player not in self.waiting_for:
            self._check_seat(player)
        game, state, fog = self._seats[player], self.state, self.fog
        return Observation(
            turn=self.turn,
            actions=game.useful_actions(state) or game.actions,
            rng=self._rngs[player],
            game=None if fog else game,
            state=None if fog else state,
            view=game.view(state) if fog else None,
            player=player,
            players=self.players,
        )

    def play(self, action: object, *, player: int | None = None, reason: str = "") -> Step[State]:
        """Answer for a seat; by default the first that the match is waiting for.

        The turn is played once all its movers have answered; until then the state stays as it is.
        "resign" gives up, for `reason`, even out of turn. Anything else but an action forfeits.
        """
        if self.result is not None:
            raise RuntimeError("the match is over")
        if player is None:
            player = self.waiting_for[0]
        elif player not in self.waiting_for and action != RESIGN:
            raise ValueError(f"the match is waiting for {self.waiting_for}, not for seat {player}")
        game = self.game
        if not isinstance(action, str) or action not in game.actions:
            self.withdraw({player: ending_for(action, game, reason)})
            return Step(state=self.state)
        if self.players == 1:
            step = game.step(self.state, action, self._chance)
            self.actions.append(action)
        elif len(self.waiting_for) == 1 and not self._held:
            step = game.step_all(self.state, {player: action}, self._chance)
            self.actions.append(action)
            self.waiting_for = self._movers(step.state)
        else:
            self._held[player] = action
            if len(self.waiting_for) > 1:
                self.waiting_for = tuple(each for each in self.waiting_for if each != player)
                return Step(state=self.state)
            step, action = self._play_held()
        self.state = step.state
        self.turn += 1
        if self._turn_played:
            self._turn_played(match=self, action=action, step=step)
        if self._seats[0].outcome(step.state) and self._is_decided():
            self._finish(narrate(step))
        elif self.turn == self.max_turns:
            self._finish(f"Not finished after {self.turn} turns.", undecided="turn-limit")
        return step

    def forfeit(self, reason: str, *, player: int | None = None) -> None:
        """End the match on a fault of one agent; by default the first that it is waiting for.

        That seat scores nothing, and the others win.
        """
        self.forfeit_all({next(iter(self.waiting_for), 0) if player is None else player: reason})

    def forfeit_all(self, reasons: Mapping[int, str]) -> None:
        """End the match on the faults of several seats, as when neither agent can be started."""
        self.withdraw({player: ("forfeit", reason) for player, reason in reasons.items()})

    def withdraw(self, endings: Mapping[int, tuple[Outcome, str]]) -> None:
        """End the match with "forfeit" or "resigned", and a reason, for each of these seats."""
        for player in endings:
            self._check_seat(player)
        forfeited = any(outcome == "forfeit" for outcome, _ in endings.values())
        who = "The opponent" if self.players == 2 else "An opponent"
        reason = f"{who} {'forfeited' if forfeited else 'resigned'}."
        self._finish(reason, undecided="won", withdrawn=endings)

    def results_so_far(self) -> tuple[Result, ...]:
        """One for each seat, with the outcome "unfinished"."""
        return tuple(self._result(player, "unfinished", "") for player in range(self.players))

    def checkpoint(self) -> object:
        """The start of this turn, for `rewind`."""
        return self.state, self.turn, len(self.actions), save_stream(self._chance)

    def rewind(self, checkpoint: Any) -> None:
        """Take back every turn since the checkpoint, with its random numbers and any result."""
        self.state, self.turn, played, chance = checkpoint
        restore_stream(self._chance, chance)
        del self.actions[played:]
        self.waiting_for, self._held = self._movers(self.state), {}
        self.result, self.results = None, ()

    def _movers(self, state: State) -> tuple[int, ...]:
        """Sorted, because a replay gives a turn's actions to the seats in that order."""
        return tuple(sorted(self.game.movers(state))) if self.players > 1 else (0,)

    def _check_seat(self, player: int) -> None:
        if not 0 <= player < self.players:
            raise ValueError(f"no seat {player}: they are numbered from 0 to {self.players - 1}")

    def _play_held(self) -> tuple[Step[State], str]:
        actions, self._held = dict(sorted(self._held.items())), {}
        step = self.game.step_all(self.state, actions, self._chance)
        self.actions += actions.values()
        self.waiting_for = self._movers(step.state)
        return step, " ".join(actions.values())

    def _is_decided(self) -> bool:
        return all(seat.outcome(self.state) for seat in self._seats)

    def _finish(
        self,
        reason: str,
        *,
        undecided: Outcome = "drawn",
        withdrawn: Mapping[int, tuple[Outcome, str]] | None = None,
    ) -> None:
        """Seats take their outcome from `withdrawn`, else from the rules, else `undecided`."""
        endings = {
            player: (seat.outcome(self.state) or undecided, reason)
            for player, seat in enumerate(self._seats)
        } | dict(withdrawn or {})
        self.results = tuple(self._result(player, *ending) for player, ending in endings.items())
        self.result, self.waiting_for = self.results[0], ()
        if self._hooks:
            self._hooks.caverna_match_finished(match=self, result=self.result)

    def _result(self, player: int, outcome: Outcome, reason: str) -> Result:
        return Result(
            agent=(self.agent, *self.opponents)[player],
            map=self.game.layout.name,
            seed=self.seed,
            outcome=outcome,
            turns=self.turn,
            score=0 if outcome == "forfeit" else self._seats[player].score(self.state, self.turn),
            reason=reason,
            game=self.game.name,
            player=player,
        )


def ending_for(answer: object, game: Game[Any], said: str) -> tuple[Outcome, str]:
    """The outcome and the reason for a seat whose answer is not one of the game's actions."""
    if isinstance(answer, str) and answer == RESIGN:
        return "resigned", said
    allowed = ", ".join([*game.actions, RESIGN])
    return "forfeit", f"bad action {reprlib.repr(answer)}. The actions are: {allowed}."


def in_words(outcome: str, turns: int, score: float) -> str:
    return f"{outcome} after {turns} turn{'s' * (turns != 1)}, score {score:.0f}"


def narrate(step: Step[Any]) -> str:
    """What the step's events say, on one line."""
    return " ".join(filter(None, map(str, step.events)))
