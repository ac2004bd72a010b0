"""The goals shown in a match: the map's instruction, par, the best win and the high score."""

from concurrent.futures import wait
from functools import partial
from typing import NamedTuple

from caverna.engine.search import Solution
from caverna.play import wording
from caverna.play.match.attempt import Attempt
from caverna.play.match.par import POLL_SECONDS, Search, best_plan
from caverna.play.saves.progress import digest
from caverna.play.selection import is_solitaire
from caverna.play.session import Session

_SECONDS_FOR_PAR = 1.0  # how long a quick win waits for the solver


class Verdict(NamedTuple):
    lines: list[str]
    completes_set: bool


class ParAndBest:
    def __init__(self, session: Session, attempt: Attempt) -> None:
        self._session, self._attempt = session, attempt
        game, selection, records = attempt.game, attempt.selection, session.records
        self.instruction = wording.instruction(game.layout)
        wins = records.progress.peek().results(game.name, selection.map)
        self._earlier = wins if wins and wins[0].digest == digest(game.layout) else []
        self._high_score: float | None = None
        if game.keeps_scores and not selection.watch:
            conditions = selection.conditions(game.settings)
            scores = records.scores.peek().on(game.name, selection.map, conditions)
            self._high_score = scores[0].score if scores else 0
        self._search: Search[Solution] | None = None
        self.par = 0
        """0 while it is not known."""
        self.deadline: float | None = None
        """When to look for the solver's answer."""
        # A script gets par only after a win, so that its output does not depend on the machine.
        if session.attended and not selection.watch:
            self._look_for_par()

    def status(self) -> list[tuple[str, str]]:
        game, match = self._attempt.game, self._attempt.match
        lines = [("Turns", str(match.turn))]
        if self.par:
            lines.append(("Par", str(self.par)))
        if self._high_score is not None:
            high = max(self._high_score, game.score(match.state, match.turn))
            lines.insert(0, ("High score", f"{high:.0f}"))
        elif self._earlier and is_solitaire(game):
            lines.append(("Best", str(self._earlier[0].turns)))
        return lines

    def tick(self) -> None:
        if self._search and self._search.done():
            self.par, self.deadline = self._search.result().turns or 0, None
        elif self._search:
            self.deadline = self._session.clock.now() + POLL_SECONDS

    def settle(self, rank: int | None) -> Verdict:
        """Keep the win, if it is one, and say how the result compares."""
        attempt, records = self._attempt, self._session.records
        result, playlist = attempt.result, attempt.selection.playlist
        if result and result.outcome == "won" and not attempt.selection.watch:
            self._look_for_par()
            if self._search:
                wait([self._search], _SECONDS_FOR_PAR if self._session.attended else None)
            self.tick()
        lines = [f"Number {rank} in the best scores!"] if rank else []
        win = records.keep_win(attempt, self.par)
        if win and is_solitaire(attempt.game):
            lines.append(wording.against_par(win))
            if self._earlier and win.rank < self._earlier[0].rank:
                lines.append("A new best!")
        if not (win and playlist) or records.progress.peek().unwon(playlist):
            return Verdict(lines, completes_set=False)
        # If the player plays a finished set again, its ending comes only after the last map.
        is_last = attempt.selection.map == playlist.maps[-1]
        return Verdict(lines, completes_set=is_last or not self._earlier)

    def close(self) -> None:
        if self._search:
            self._search.cancel()

    def _look_for_par(self) -> None:
        if self._search is None and self._attempt.selection.is_puzzle:
            self._search = Search(self._attempt.game, partial(best_plan, self._attempt.match.start))
            self.tick()
