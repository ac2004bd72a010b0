"""The menu over a match that has ended."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from caverna.engine.keys import KeyEvent
from caverna.engine.scene import Scene
from caverna.frontend.menu import Menu, MenuRow
from caverna.play.match.attempt import Attempt
from caverna.play.menus.map_menus import is_random, random_menu
from caverna.play.menus.match_menus import MatchMenus
from caverna.play.menus.results import show_ending, show_scores
from caverna.play.menus.saved_runs import map_after
from caverna.play.par_and_best import Verdict
from caverna.play.session import Session
from caverna.play.wording import ending

# The game's keys are ignored here for a second, and then until the player stops pressing them.
_SECONDS_OF_GRACE, _SECONDS_OF_QUIET = 1.0, 0.25


def end_menu(
    session: Session,
    attempt: Attempt,
    menus: MatchMenus,
    board: Scene,
    names: Sequence[str],
    verdict: Verdict,
) -> Menu:
    match = attempt.match
    result = attempt.result
    assert result is not None
    status = dict(board.status) | {"Seed": str(result.seed)}
    if match.players == 1:
        status["Score"] = f"{result.score:.0f}"
    reasons = dict.fromkeys(each.reason for each in match.results)
    backdrop = replace(
        board,
        banner=ending(names, [each.outcome for each in match.results]),
        message=" ".join(filter(None, [*reasons, *verdict.lines, session.records.take_notice()])),
        status=tuple(status.items()),
        text=(),
        marks=frozenset(),
    )
    restart, *ways_out = menus.ways_out(backdrop)
    onward = [] if attempt.selection.trial else _onward(session, attempt, verdict)
    entries = (
        [*onward, restart]
        if result.outcome == "won" and not attempt.is_shared
        else [restart, *onward]
    )
    if attempt.can_undo:
        entries.insert(0, MenuRow("u", "Undo", partial(menus.go_back, match.turn - 1)))
    if match.game.keeps_scores and not attempt.selection.trial:
        entries.append(MenuRow("b", "Best scores", partial(show_scores, session)))
    entries += [*menus.aids(backdrop, "Where did it go wrong?"), *ways_out]
    return _EndMenu(session, attempt, backdrop, entries, menus)


def _onward(session: Session, attempt: Attempt, verdict: Verdict) -> list[MenuRow]:
    selection, entries = attempt.selection, []
    playlist = selection.playlist
    if is_random(selection.map):
        return [MenuRow("n", "Another random map", lambda: session.push(random_menu(session)))]
    if following := map_after(selection, session.records.progress.peek()):
        start = partial(session.start, replace(selection, map=following))
        entries.append(MenuRow("n", "Next map", start))
    if playlist and verdict.completes_set:
        finale = MenuRow("e", f"{playlist.name} complete!", partial(show_ending, session, playlist))
        entries.insert(0, finale)
    return entries


class _EndMenu(Menu):
    """Ignores keys that were meant for the game, so that they cannot select Quit by mistake."""

    _wraps = False

    def __init__(
        self,
        session: Session,
        attempt: Attempt,
        backdrop: Scene,
        entries: list[MenuRow],
        menus: MatchMenus,
    ) -> None:
        super().__init__(backdrop, entries, back=menus.leave)
        self._clock = session.clock
        self._play_keys = attempt.game.keys.keys if session.attended else {}
        self._ignores_until = self._clock.now() + _SECONDS_OF_GRACE

    def key(self, event: KeyEvent) -> None:
        now = self._clock.now()
        if event.key in self._play_keys and now < self._ignores_until:
            self._ignores_until = max(self._ignores_until, now + _SECONDS_OF_QUIET)
        else:
            super().key(event)
