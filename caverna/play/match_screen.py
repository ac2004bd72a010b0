"""A match being played or watched."""

from dataclasses import replace
from typing import Any

from caverna.engine.game import Step
from caverna.engine.keys import KeyEvent
from caverna.engine.scene import Scene
from caverna.frontend.board import with_status
from caverna.frontend.screen import Screen
from caverna.play.help import help_page, hints
from caverna.play.match.attempt import AI, HINTS, Attempt
from caverna.play.match.interludes import Breaks
from caverna.play.match.minimap import MapScreen
from caverna.play.match.navigator import Guide
from caverna.play.match.seats import GaveUp
from caverna.play.menus.end_menu import end_menu
from caverna.play.menus.match_menus import MatchMenus
from caverna.play.session import Session
from caverna.play.status_lines import Goals
from caverna.support.errors import CavernaError

_TURNS_A_TICK = 16  # at high speed, several turns share one drawing


class MatchScreen(Screen):
    def __init__(self, session: Session, attempt: Attempt) -> None:
        seats = session.seats(attempt.match, attempt.selection)
        self._session, self._attempt, self._seats = session, attempt, seats
        self._match, self._stack, self._clock = attempt.match, session.stack, session.clock
        self._menus = MatchMenus(session, attempt, self, self._go_back)
        self._goals = Goals(session, attempt)
        self._guide = Guide(session.navigator(attempt.game), self._match)
        self._animation = Breaks(self._clock, seats, attended=session.attended)
        opening = () if self._match.turn else attempt.game.opening(self._match.state)
        self._animation.open(opening, attempt.board())
        self._is_scored = self._is_recorded = False

    def scene(self) -> Scene:
        attempt, seats, guide = self._attempt, self._seats, self._guide
        scene = with_status(
            self._animation.frame.scene if self._animation else attempt.board(),
            attempt.game,
            status=[*self._goals.status(), *guide.status(), *seats.status()],
            message=" ".join(filter(None, dict.fromkeys([attempt.news.message, seats.said]))),
            hints=hints(attempt, guide.keys, watching=not seats.person_plays),
            banner=seats.person.keyboard.prompt,
            marks=seats.marks,
            captions=() if self._animation.is_getting_ready else attempt.news.captions,
            note=[self._goals.instruction, guide.reason],
        )
        if self._animation.awaits_start:
            scene = replace(scene, message="Press a key to start.")
        elif self._animation:
            scene = replace(scene, animating=True)
        return replace(scene, side=attempt.explored.scene()) if attempt.explored else scene

    def key(self, event: KeyEvent) -> None:
        is_down, is_over = event.kind != "release", self._match.result is not None
        if is_down and not self._seats.in_real_time:
            self._animation.skip()
            if is_over:  # the key is the end menu's, which it has only just missed
                self._finish()
                self._stack.top.key(event)
                return
        if not (is_over or self._animation.drops_keys) and self._seats.key(event):
            if is_down:
                self._animation.set_off()
            self._play_turns()
        elif event.kind in ("tap", "press") or (event.kind == "repeat" and event.key == "u"):
            try:
                self._command(event.key)
            except CavernaError as error:
                self._attempt.news.tell(str(error))

    def deadline(self) -> float | None:
        if self._animation:
            return self._animation.deadline
        if self._match.result or not self._guide.is_complete:
            return self._clock.now()
        deadlines = (self._seats.deadline(), self._goals.deadline)
        return min((each for each in deadlines if each is not None), default=None)

    def tick(self) -> None:
        self._goals.tick()
        if self._animation:
            self._animation.tick()
            self._seats.pace.restart()
        if self._animation:
            return
        if self._match.result:
            self._finish()
            return
        if not self._guide.is_complete:
            self._guide.look()
        self._play_turns()

    def needs_keys(self) -> bool:
        is_busy = self._animation or self._match.result or not self._guide.is_complete
        return self.deadline() is None or (self._seats.awaits_person() and not is_busy)

    def interrupt(self) -> None:
        self._seats.drop_keys()
        if self._seats.in_real_time and not self._animation.awaits_start:
            self._command("escape")

    def resume(self) -> None:
        self._seats.pace.restart()
        self._animation.rewind_frame()
        if not self._seats.in_real_time:  # a release may have gone to the screen above
            self._seats.drop_keys()
        elif not self._match.result:
            self._animation.after_pause(self._attempt.board())

    def close(self) -> None:
        self._seats.close()
        self._goals.close()
        if not self._is_scored:
            self._session.records.keep_score(self._attempt)
        if not self._is_recorded:
            self._session.records.keep_replay(self._attempt)

    def _command(self, key: str) -> None:
        attempt, menus = self._attempt, self._menus
        if key == "q":
            menus.quit(self.scene())
        elif key == "r":
            menus.restart(self.scene())
        elif key in ("?", "h"):
            self._stack.push(help_page(self._stack, attempt.game))
        elif self._match.result:
            return
        elif key in ("escape", "p"):
            menus.pause(self.scene())
        elif key == "tab":
            self._change_seats()
        elif key == "u" and attempt.can_undo:
            self._go_back(self._match.turn - 1)
        elif key == "u" and attempt.selection.is_puzzle:
            attempt.news.tell("There is nothing to undo.")
        elif key == "c" and attempt.selection.is_puzzle and self._seats.person_plays:
            menus.check(self.scene())
        elif key == "m" and attempt.explored:
            self._stack.push(MapScreen(self._stack, attempt.explored, self.scene()))
        elif self._guide.key(key):
            attempt.aids.update([HINTS] if key != "0" else [])
        else:
            self._animation.set_off()

    def _go_back(self, turn: int) -> None:
        self._stack.pop_to(self)
        self._seats.take_over()
        self._attempt.go_back(turn)
        self._guide.look()

    def _change_seats(self) -> None:
        attempt = self._attempt
        if self._seats.person_plays:
            self._seats.hand_over(self._session.agent(self._match, attempt.selection, 0))
            self._animation.skip()
            attempt.aids.add(HINTS)
            attempt.news.clear()
        else:
            self._seats.take_over()
            attempt.by_person = True
            attempt.remember()
            attempt.news.tell("You have control.")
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
                self._attempt.news.tell(f"The AI gives up. {reason}")
                break
            if step is None:
                break
            self._show(before, step)
        if match.turn != turn:
            self._guide.look()

    def _show(self, before: Any, step: Step[Any]) -> None:
        seats, attempt = self._seats, self._attempt
        attempt.follow(step)
        attempt.aids.update([] if seats.person_plays else [AI])
        game = attempt.game if attempt.by_person else self._match.game
        self._animation.after_turn(list(game.animation(before, step)))

    def _finish(self) -> None:
        attempt, records = self._attempt, self._session.records
        self._seats.drop_keys()
        rank, self._is_scored = records.keep_score(attempt), True
        if not attempt.can_undo:  # otherwise the recording waits for the turns that stand
            self._is_recorded = True
            records.keep_replay(attempt)
        verdict = self._goals.settle(rank)
        self._stack.push(
            end_menu(self._session, attempt, self._menus, self.scene(), self._seats.names, verdict)
        )
