"""Who can sit in a seat: a person at the keyboard, or an agent."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from random import Random
from typing import Any

from caverna.agents.marks import marked_cells
from caverna.engine.controller import Controller, InteractiveController, Observation
from caverna.engine.keys import KeyEvent
from caverna.engine.match import Match
from caverna.engine.maze import Cell
from caverna.frontend.clock import Clock

_SECONDS_TO_WAIT = 0.005  # for an agent's answer, before the screen is drawn without it


class Person:
    def __init__(
        self, match: Match[Any], seat: int, clock: Clock, keyboard: InteractiveController
    ) -> None:
        self._match, self._seat, self._clock, self.keyboard = match, seat, clock, keyboard
        self._game = match.game.for_player(seat)
        self._action: str | None = None
        self._last_key_at = 0.0
        self.said = ""

    @property
    def deadline(self) -> float | None:
        """When the keyboard's prompt runs out, if no key comes."""
        seconds = self.keyboard.prompt_seconds
        return None if seconds is None else self._last_key_at + seconds

    def tick(self) -> None:
        if self.deadline is not None and self.deadline <= self._clock.now():
            self.keyboard.time_out()
            self.said = ""

    def key(self, event: KeyEvent) -> bool:
        self.tick()
        observation = self._observe()
        taken = self.keyboard.key(event, observation)
        if event.kind != "release":
            self.said, self._last_key_at = observation.said, self._clock.now()
        return taken

    def has_action(self) -> bool:
        if self._action is None:
            self._action = self.keyboard.act(self._observe())
        return self._action is not None

    def take_action(self) -> object:
        action, self._action = self._action, None
        return action

    def _observe(self) -> Observation:
        """`Match.observe` would hide the state under fog, and the keyboard needs it."""
        match, game = self._match, self._game
        return Observation(
            turn=match.turn,
            actions=game.useful_actions(match.state) or game.actions,
            rng=Random(0),
            game=game,
            state=match.state,
            player=self._seat,
            players=match.players,
        )


class Agent:
    """It thinks on its own thread, so that the screen stays alive. The game waits for it."""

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
        self._controller = controller
        self._questions: SimpleQueue[tuple[Observation, Future[object]] | None] = SimpleQueue()
        self._observation: Observation | None = None
        """What the agent is thinking about, or None once it has answered."""
        self._answer: Future[object] | None = None
        self.said = ""
        self.marks: list[Cell] = []
        # A daemon thread, so that an agent that never answers cannot stop Python from exiting.
        threading.Thread(target=self._think, daemon=True).start()

    @property
    def is_asked(self) -> bool:
        return self._answer is not None

    @property
    def is_thinking(self) -> bool:
        return self._observation is not None

    def has_action(self) -> bool:
        if self._answer is None:
            self._observation, self._answer = self._match.observe(self._seat), Future()
            self._questions.put((self._observation, self._answer))
            # With nobody watching we wait to the end, so that every run draws the same scenes.
            wait([self._answer], _SECONDS_TO_WAIT if self._clock.live else None)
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
        self._questions.put(None)
        self._controller.close()

    def _show(self, observation: Observation) -> None:
        self.said = observation.said
        if self._answer and self._answer.exception() is None:
            match = self._match
            game = match.game.for_player(self._seat)
            left, top = game.scene(match.state).origin if match.fog else (0, 0)
            self.marks = [(left + x, top + y) for x, y in observation.marked]

    def _think(self) -> None:
        while question := self._questions.get():
            observation, answer = question
            try:
                action = self._controller.act(observation)
                observation.mark(marked_cells(observation))
            except BaseException as error:
                answer.set_exception(error)
            else:
                answer.set_result(action)
