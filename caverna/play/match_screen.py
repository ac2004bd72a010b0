"""A match being played or watched."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from caverna.engine.game import Step
from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.maze import DIRECTIONS, Cell
from caverna.engine.scene import Frame, Scene
from caverna.frontend.board import with_status
from caverna.frontend.screen import Screen
from caverna.play.help import help_page, hints, history_page
from caverna.play.match.animation import MatchAnimation
from caverna.play.match.attempt import AI, HINTS, Attempt
from caverna.play.match.navigator import Navigation
from caverna.play.match.seats import GaveUp
from caverna.play.match.travel import can_travel, run, travel
from caverna.play.match.travel_screens import AskDirection, MapScreen
from caverna.play.menus.end_menu import end_menu
from caverna.play.menus.match_menus import MatchMenus
from caverna.play.par_and_best import ParAndBest
from caverna.play.selection import is_solitaire
from caverna.play.session import Session
from caverna.support.errors import CavernaError

_TURNS_A_TICK = 16  # at high speed, several turns are played for one picture
_STEPS_SHOWN, _SECONDS_A_STEP = 40, 0.015  # of running and travelling
_SECONDS_UNTIL_SAVED = 2  # after a turn. Saving at every turn would make the keys slow.
_UNDO_KEYS = "u", "ctrl-z"  # Ctrl-Z comes here only on Windows, where it cannot suspend
_REDO_KEYS = "y", "ctrl-y"
_REPEATING = *_UNDO_KEYS, *_REDO_KEYS  # these go on while they are held down
_RUN_KEYS = {f"shift-{direction}": direction for direction in DIRECTIONS}


class MatchScreen(Screen):
    def __init__(self, session: Session, attempt: Attempt) -> None:
        seats = session.seats(attempt.match, attempt.selection)
        self._session, self._attempt, self._seats = session, attempt, seats
        self._match, self._stack, self._clock = attempt.match, session.stack, session.clock
        self._menus = MatchMenus(session, attempt, self, self._go_back)
        self._par_and_best = ParAndBest(session, attempt)
        self._navigation = Navigation(session.navigator(attempt.game), self._match)
        self._animation = MatchAnimation(self._clock, seats, attended=session.attended)
        opening = () if self._match.turn else attempt.game.opening(self._match.state)
        self._animation.open(opening, attempt.board())
        self._is_settled = self._is_recorded = False
        self._save_due: float | None = None

    def scene(self) -> Scene:
        attempt, seats, navigation = self._attempt, self._seats, self._navigation
        scene = with_status(
            self._animation.frame.scene if self._animation else attempt.board(),
            attempt.game,
            status=[*self._par_and_best.status(), *navigation.status(), *seats.status()],
            message=" ".join(filter(None, dict.fromkeys([attempt.messages.latest, seats.said]))),
            hints=hints(attempt, navigation.keys, watching=not seats.person_plays),
            banner=seats.prompt,
            marks=seats.marks,
            directions=() if self._animation else navigation.next_step,
            captions=() if self._animation.is_getting_ready else attempt.messages.captions,
            note=[self._par_and_best.instruction, navigation.reason],
        )
        if self._animation.awaits_start:
            scene = replace(scene, message="Press a key to start.")
        elif self._animation:
            scene = replace(scene, animating=True)
        return replace(scene, side=attempt.explored.scene()) if attempt.explored else scene

    def key(self, event: KeyEvent) -> None:
        if event.key in _RUN_KEYS and not self._can_travel:  # Shift then makes no difference
            event = replace(event, key=_RUN_KEYS[event.key])
        is_down, is_over = event.kind != "release", self._match.result is not None
        if is_down and not self._seats.in_real_time:
            self._animation.skip()
            if is_over:  # the key was meant for the end menu, which had not opened yet
                self._finish()
                self._stack.top.key(event)
                return
        if not (is_over or self._animation.drops_keys) and self._seats.key(event):
            if is_down:
                self._animation.set_off()
            self._play_turns()
        elif event.kind in ("tap", "press") or (event.kind == "repeat" and event.key in _REPEATING):
            try:
                self._command(event.key)
            except CavernaError as error:
                self._attempt.messages.tell(str(error))
            if self._stack.top is not self:  # a screen that is covered gets no ticks
                self._save()

    def pointer(self, event: PointerEvent) -> None:
        if event.kind != "press":
            return
        self._animation.set_off()
        if event.cell and event.button == "left" and self._can_travel:
            self._travel(event.cell)

    def deadline(self) -> float | None:
        if self._animation:
            return self._animation.deadline
        if self._match.result or not self._navigation.is_complete:
            return self._clock.now()
        deadlines = (self._seats.deadline(), self._par_and_best.deadline, self._save_due)
        return min((each for each in deadlines if each is not None), default=None)

    def tick(self) -> None:
        self._par_and_best.tick()
        if self._save_due is not None and self._save_due <= self._clock.now():
            self._save()
        if self._animation:
            self._animation.tick()
            self._seats.pace.restart()
        if self._animation:
            return
        if self._match.result:
            self._finish()
            return
        if not self._navigation.is_complete:
            self._navigation.look()
        self._play_turns()

    def needs_keys(self) -> bool:
        is_busy = self._animation or self._match.result or not self._navigation.is_complete
        return self.deadline() is None or (self._seats.awaits_person() and not is_busy)

    def interrupt(self) -> None:
        self._seats.drop_keys()
        if self._seats.in_real_time and not self._animation.awaits_start:
            self._command("escape")

    def resume(self) -> None:
        self._seats.pace.restart()
        self._animation.rewind_frame()
        if not self._seats.in_real_time:  # a key may have been released while a menu was open
            self._seats.drop_keys()
        elif not self._match.result:
            self._animation.after_pause(self._attempt.board())

    def close(self) -> None:
        self._seats.close()
        self._par_and_best.close()
        if not self._is_settled:  # it is unfinished, or its last animation was cut short
            self._session.records.keep_score(self._attempt)
            self._session.records.keep_win(self._attempt, self._par_and_best.par)
        if not self._is_recorded:
            self._record()

    def _command(self, key: str) -> None:
        attempt, menus = self._attempt, self._menus
        if key == "q":
            menus.quit(self.scene())
        elif key == "r":
            menus.restart(self.scene())
        elif key in ("?", "h"):
            self._stack.push(help_page(self._stack, attempt.game))
        elif key == "l":
            self._stack.push(history_page(self._stack, attempt.messages))
        elif self._match.result:
            return
        elif key in ("escape", "p"):
            menus.pause(self.scene())
        elif key == "tab" and not attempt.is_shared:
            self._change_seats()
        elif key in (*_UNDO_KEYS, *_REDO_KEYS, "c") and attempt.selection.is_puzzle:
            self._puzzle_command(key)
        elif key == "m" and attempt.explored:
            self._show_map(choosing=False)
        elif key == "t" and self._can_travel:
            self._show_map(choosing=True)
        elif key == "g" and self._can_travel:
            self._stack.push(AskDirection(self._stack, self.scene(), self._run))
        elif key in _RUN_KEYS and self._can_travel:
            self._run(_RUN_KEYS[key])
        elif not attempt.is_shared and self._navigation.key(key):
            attempt.aids.update([HINTS] if key != "0" else [])
        else:
            self._animation.set_off()

    def _puzzle_command(self, key: str) -> None:
        attempt = self._attempt
        if key in _UNDO_KEYS:
            if not attempt.can_undo:
                raise CavernaError("There is nothing to undo.")
            self._go_back(self._match.turn - 1)
        elif not self._seats.person_plays:
            return
        elif key == "c":
            self._menus.check(self.scene())
        elif attempt.action_to_redo:
            self._play_for_person([attempt.action_to_redo])
        else:
            raise CavernaError("There is nothing to redo.")

    @property
    def _can_travel(self) -> bool:
        return (
            can_travel(self._attempt.game) and self._seats.person_plays and not self._match.result
        )

    def _show_map(self, *, choosing: bool) -> None:
        attempt, board = self._attempt, self.scene()
        go_to = self._travel if self._can_travel else None
        self._stack.push(MapScreen(self._stack, attempt, board, go_to, choosing=choosing))

    def _run(self, direction: str) -> None:
        self._play_for_person(run(self._attempt, direction))

    def _travel(self, goal: Cell) -> None:
        self._play_for_person(travel(self._attempt, goal))

    def _play_for_person(self, actions: Iterable[str]) -> None:
        """Play all the actions now and show them afterwards, so that no key comes between."""
        trail: deque[Frame] = deque(maxlen=_STEPS_SHOWN if self._session.attended else 0)
        start = self._match.turn
        self._animation.skip()
        try:
            for action in actions:
                if self._match.turn > start:
                    trail.append(Frame(scene=self._attempt.board(), seconds=_SECONDS_A_STEP))
                self._show(self._match.state, self._match.play(action), trail)
        except CavernaError as error:
            self._attempt.messages.tell(str(error))
        self._seats.drop_keys()
        self._seats.end_prompts()
        self._navigation.look()

    def _go_back(self, turn: int) -> None:
        self._stack.pop_to(self)
        self._seats.take_over()
        self._attempt.go_back(turn)
        self._is_settled = False
        self._navigation.look()

    def _change_seats(self) -> None:
        attempt = self._attempt
        if self._seats.person_plays:
            selection = attempt.selection
            self._seats.hand_over(self._session.agent(self._match, selection, selection.seat))
            self._animation.skip()
            attempt.aids.add(HINTS)
            attempt.messages.clear(self._match.turn)
        else:
            self._seats.take_over()
            attempt.by_person = True
            attempt.remember()
            attempt.messages.tell("You have control.")
            self._animation.after_pause(attempt.board())

    def _play_turns(self) -> None:
        match, turn = self._match, self._match.turn
        for _ in range(_TURNS_A_TICK):
            if match.result or self._animation:
                break
            before = match.state
            try:
                step = self._seats.play_turn()
            except GaveUp as reason:
                self._change_seats()
                self._attempt.messages.tell(f"The AI gives up. {reason}")
                break
            if step is None:
                break
            self._show(before, step)
        if match.turn != turn:
            self._navigation.look()

    def _show(self, before: Any, step: Step[Any], trail: Iterable[Frame] = ()) -> None:
        seats, attempt = self._seats, self._attempt
        attempt.follow(step)
        attempt.aids.update([] if seats.person_plays else [AI])
        game = attempt.game if attempt.by_person else self._match.game
        self._animation.after_turn([*trail, *game.animation(before, step)])
        if self._session.attended and is_solitaire(game) and self._save_due is None:
            self._save_due = self._clock.now() + _SECONDS_UNTIL_SAVED

    def _save(self) -> None:
        if self._save_due is not None:
            self._save_due = None
            self._session.records.keep_run(self._attempt)

    def _record(self) -> None:
        self._is_recorded, self._save_due = True, None
        self._session.records.keep_run(self._attempt)
        self._session.records.recorder.save(self._match)

    def _finish(self) -> None:
        attempt, records = self._attempt, self._session.records
        self._seats.drop_keys()
        rank, self._is_settled = records.keep_score(attempt), True
        if not attempt.can_undo:  # while undo is possible, the turns can still change
            self._record()
        verdict = self._par_and_best.settle(rank)
        self._stack.push(
            end_menu(self._session, attempt, self._menus, self.scene(), self._seats.names, verdict)
        )
