"""Keeps what an attempt leaves behind: its score, its win, and its turns."""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path, PurePath
from typing import Any

from caverna.engine.match import Match
from caverna.frontend.preferences import data_folder
from caverna.play.match.attempt import UNDO, Attempt
from caverna.play.saves.choices import can_be_found_again, stored
from caverna.play.saves.progress import ProgressFile, Run, Win, digest, map_key
from caverna.play.saves.scores import KEPT, Score, ScoreTable
from caverna.play.selection import Selection, is_solitaire
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError
from caverna.support.file_names import safe_file_name

_RUNS, _BESTS = "runs", "best"  # folders of replays


class Records:
    """If something cannot be saved, play goes on, and `take_notice` says why."""

    def __init__(self, registry: Registry, recorder: Recorder) -> None:
        self._registry, self.recorder = registry, recorder
        self.scores = ScoreTable(data_folder() / "scores.json")
        self.progress = ProgressFile(data_folder() / "progress.json")

    def take_notice(self) -> str:
        """What has gone wrong with the files since this was last asked."""
        return f"{self.scores.take_notice()} {self.progress.take_notice()}".strip()

    def keep_choices(self, selection: Selection) -> None:
        if can_be_found_again(selection):
            with self._noting_failure(), self.progress.changing() as progress:
                progress.choose(stored(selection, self._registry, whole=False))

    def keep_score(self, attempt: Attempt) -> int | None:
        """The score's rank, if it made the table."""
        game, match, selection = attempt.game, attempt.match, attempt.selection
        points = game.score(match.state, match.turn)
        is_fair = attempt.is_own_work and UNDO not in attempt.aids
        if not game.keeps_scores or points <= 0 or not is_fair or selection.trial:
            return None
        score = Score(
            game=game.name,
            map=map_key(selection.map),
            score=points,
            date=date.today().isoformat(),
            settings=selection.conditions(game.settings),
        )
        try:
            with self.scores.changing() as scores:
                if scores.add(score):
                    _keep_moves(match, score)
        except CavernaError as error:
            self.scores.notice = f"Your score of {points:.0f} was not saved. {error}"
            return None
        table = scores.on(game.name, selection.map, score.settings)[:KEPT]
        return next((rank for rank, each in enumerate(table, start=1) if each is score), None)

    def keep_win(self, attempt: Attempt, par: int) -> Win | None:
        """The win, if it is one and the person's own."""
        result, game, selection = attempt.result, attempt.game, attempt.selection
        if not result or result.outcome != "won" or not attempt.is_own_work:
            return None
        win = Win(
            game=game.name,
            map=map_key(selection.map),
            digest=digest(game.layout),
            score=result.score,
            turns=result.turns,
            par=par,
            aids=", ".join(sorted(attempt.aids, reverse=True)),
            settings=selection.conditions(game.settings),
            date=date.today().isoformat(),
        )
        if can_be_found_again(selection):
            with self._noting_failure(), self.progress.changing() as progress:
                if progress.add(win):
                    _keep_moves(attempt.match, win)
        return win

    def keep_run(self, attempt: Attempt) -> None:
        """For Continue and for watching. It replaces what was kept of this attempt before."""
        match, selection = attempt.match, attempt.selection
        if not match.actions or selection.watch or not can_be_found_again(selection):
            return
        is_open = not (match.result or attempt.was_restarted)
        with self._noting_failure():
            with self.progress.changing() as progress:
                # If another window has changed this run, we leave its file alone.
                own = attempt.saved if attempt.saved in progress.runs else None
                new_file = f"{_RUNS}/{_file_name(selection.map.name, secrets.token_hex(4))}"
                run = Run(
                    choices=stored(selection, self._registry, whole=True),
                    outcome=attempt.result.outcome if attempt.result else "unfinished",
                    turns=match.turn,
                    aids=sorted(attempt.aids),
                    can_continue=is_open and is_solitaire(selection.game),
                    replay=own.replay if own else new_file,
                )
                replay_of(match).write(run_path(run))
                progress.choose(stored(selection, self._registry, whole=False))
                dropped = progress.add_run(run)
            attempt.saved = run
            for path in map(run_path, dropped):
                with suppress(OSError):  # it only takes up room
                    path.unlink()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except CavernaError as error:
            self.progress.notice = f"Your progress was not saved. {error}"


def run_path(run: Run) -> Path:
    """Always inside the data folder, whatever an edited progress file says."""
    path = PurePath(run.replay)
    return data_folder() / (_RUNS if path.parent.name else "") / path.name


def moves_path(best: Win | Score) -> Path:
    """Where the replay of a best result is. A better result of the same kind replaces it."""
    kind = [best.game, best.map, best.settings]
    kind += [best.digest, best.aids] if isinstance(best, Win) else []
    tag = hashlib.sha256(json.dumps(kind).encode()).hexdigest()[:8]
    return data_folder() / _BESTS / _file_name(best.map, tag)


def replay_of(match: Match[Any]) -> Replay:
    try:
        return Replay.of(match) if match.result else Replay.of_interrupted(match)
    except TypeError as error:
        raise CannotBeRecorded(f"This game cannot be recorded: {error}.") from None


class CannotBeRecorded(CavernaError):
    """A game can be played even if its states cannot be encoded."""


def _keep_moves(match: Match[Any], best: Win | Score) -> None:
    with suppress(CannotBeRecorded):  # the result counts all the same
        replay_of(match).write(moves_path(best))


def _file_name(map_name: str, tag: str) -> str:
    return f"{safe_file_name(PurePath(map_name).stem)}-{tag}.json"
