"""Who can sit in a seat: a person at the keyboard, or an agent."""

from collections.abc import Callable
from concurrent.futures import Future
from random import Random
from typing import Any

from caverna.engine.controller import Controller, InteractiveController, Observation
from caverna.engine.keys import KeyEvent
from caverna.engine.match import Match
from caverna.engine.maze import Cell
from caverna.frontend.clock import Clock
from caverna.play.match.thinker import Thinker

KEYBOARD = "keyboard"
"""The controller that plays for a person, and so the person's name in a replay."""

_PATIENCE = 0.005


class Person:
    """Always in seat 0."""

    def __init__(self, match: Match[Any], keyboard: InteractiveController) -> None:
        self._match, self._game, self.keyboard = match, match.game.for_player(0), keyboard
        self._action: str | None = None
        self.said = ""

    def key(self, event: KeyEvent) -> bool:
        observation = self._observe()
        taken = self.keyboard.key(event, observation)
        if event.kind != "release":
            self.said = observation.said
        return taken

    def has_action(self) -> bool:
        if self._action is None:
            self._action = self.keyboard.act(self._observe())
        return self._action is not None

    def take_action(self) -> object:
        action, self._action = self._action, None
        return action

    def _observe(self) -> Observation:
        """Not the match's own: the keyboard needs the state, even while agents are under fog."""
        match, game = self._match, self._game
        return Observation(
            turn=match.turn,
            actions=game.useful_actions(match.state) or game.actions,
            rng=Random(0),
            game=game,
            state=match.state,
            players=match.players,
        )


class Agent:
    """It thinks as soon as its turn begins, and the game's clock waits for it."""

    def __init__(
        self,
        match: Match[Any],
        seat: int,
        clock: Clock,
        name: str,
        controller: Controller,
        crashed: Callable[[BaseException], Exception],
    ) -> None:
        self._match, self._seat, self._clock = match, seat, clock
        self.name, self.crashed = name, crashed
        self._thinker = Thinker(controller)
        self._observation: Observation | None = None
        """Set while it is thinking about it."""
        self._answer: Future[object] | None = None
        self.said = ""
        self.marks: list[Cell] = []

    @property
    def is_asked(self) -> bool:
        return self._answer is not None

    @property
    def is_thinking(self) -> bool:
        return self._observation is not None

    def has_action(self) -> bool:
        if self._answer is None:
            self._observation = self._match.observe(self._seat)
            # With nobody watching, how long it thinks must not change what is drawn.
            patience = _PATIENCE if self._clock.live else None
            self._answer = self._thinker.ask(self._observation, patience)
        if self._observation and self._answer.done():
            self._show(self._observation)
            self._observation = None
        return self._observation is None

    def take_action(self) -> object:
        """The action, or whatever exception the agent raised."""
        answer, self._answer = self._answer, None
        assert answer is not None
        return answer.result()

    def close(self) -> None:
        self._thinker.close()

    def _show(self, observation: Observation) -> None:
        self.said = observation.said
        if self._answer and self._answer.exception() is None:
            match = self._match
            game = match.game.for_player(self._seat)
            left, top = game.scene(match.state).origin if match.fog else (0, 0)
            self.marks = [(left + x, top + y) for x, y in observation.marked]
