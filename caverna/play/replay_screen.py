"""A replay being watched, forwards and back."""

from dataclasses import replace
from typing import Any

from caverna.engine.game import Game, Step
from caverna.engine.keys import KeyEvent
from caverna.engine.match import Match
from caverna.engine.scene import Scene
from caverna.frontend.board import with_status
from caverna.frontend.clock import Clock
from caverna.frontend.pages import Pages
from caverna.frontend.screen import Screen, ScreenStack
from caverna.play.match.animation import Animation
from caverna.play.match.messages import Messages
from caverna.play.match.pace import WATCH_HINTS, Pace
from caverna.play.selection import KEYBOARD
from caverna.play.wording import ending
from caverna.replays.replay import Replay

_HINTS = (("?", "help"), *WATCH_HINTS, (",", "back"), ("home end", "jump"))
_HELP = (
    "space              pause",
    ". or right         one turn on",
    ", or left          one turn back",
    "pageup, pagedown   50 turns back, on",
    "home or r, end     to the start, to the end",
    "+ -                faster, slower",
    "q                  leave",
)
_JUMPS = {",": -1, "left": -1, "pageup": -50, "pagedown": 50}


class ReplayScreen(Screen):
    """`person` is what to call whoever was at the keyboard."""

    def __init__(
        self,
        stack: ScreenStack,
        clock: Clock,
        replay: Replay,
        game: Game[Any],
        person: str = "The player",
    ) -> None:
        self._stack, self._replay, self._game = stack, replay, game
        self._is_over_a_menu = bool(stack)
        lone_person = person if replay.agents.count(KEYBOARD) == 1 else ""
        self._names = [
            (lone_person if name == KEYBOARD else name) or f"Player {number}"
            for number, name in enumerate(replay.agents, start=1)
        ]
        self._messages = Messages(game)
        match = Match(game, seed=replay.seed)
        self._coming = replay.steps(match)
        # States are immutable, so going back is only looking one up.
        self._steps = [Step(state=match.state)]
        self._turn, self._last = 0, min(replay.end.turns, len(replay.actions))
        self._pace = Pace(clock, match)
        self._animation = Animation(clock)
        self._animation.start(game.opening(match.state))

    def scene(self) -> Scene:
        end, names = self._replay.end, self._names
        over = self._turn == self._last and not self._animation
        sides = [(f"Player {number}", name) for number, name in enumerate(names, start=1)]
        state = self._steps[self._turn].state
        scene = with_status(
            self._animation.frame.scene if self._animation else self._game.scene(state),
            self._game,
            status=[
                ("Turns", f"{self._turn} of {self._last}"),
                *(sides if len(sides) > 1 else [("Replay", names[0])]),
                self._pace.status,
            ],
            message=f"{end.reason} The replay is over.".strip() if over else self._messages.latest,
            hints=(*_HINTS, ("q", "leave" if self._is_over_a_menu else "quit")),
            banner=ending(names, [seat.outcome for seat in self._replay.results]) if over else "",
            captions=self._messages.captions,
        )
        return replace(scene, kind="replay", animating=bool(self._animation))

    def key(self, event: KeyEvent) -> None:
        key = event.key
        if event.kind == "release":
            return
        self._animation.skip()
        if key == "q" or (key == "escape" and self._is_over_a_menu):
            if event.kind != "repeat":
                self._stack.pop()
        elif key in ("?", "h"):
            self._stack.push(Pages(self._stack, "Help: replay", _HELP))
        elif key in ("home", "r", "end"):
            self._go_to(self._last if key == "end" else 0)
            self._pace.restart()
        elif key in _JUMPS:
            self._pace.paused = True
            self._go_to(self._turn + _JUMPS[key])
        elif self._pace.key("space" if key == "escape" else key):
            self.tick()

    def deadline(self) -> float | None:
        if self._animation:
            return self._animation.deadline
        return self._pace.deadline if self._turn < self._last else None

    def tick(self) -> None:
        if self._animation:
            self._animation.tick()
            self._pace.restart()
        while self._pace.is_due and not self._animation:
            self._pace.advance()
            before = self._turn
            self._go_to(before + 1)
            if self._turn == before:
                return
            frames = self._game.animation(self._steps[before].state, self._steps[self._turn])
            self._animation.start(frames, self._pace.speed)

    def needs_keys(self) -> bool:
        return self.deadline() is None

    def resume(self) -> None:
        self._pace.restart()

    def _go_to(self, turn: int) -> None:
        while len(self._steps) <= min(turn, self._last):
            if step := next(self._coming, None):
                self._steps.append(step)
            else:
                self._last = len(self._steps) - 1
        before, self._turn = self._turn, max(0, min(turn, self._last))
        if self._turn != before + 1:
            self._messages.clear(self._turn)
        self._messages.follow(self._steps[self._turn])
