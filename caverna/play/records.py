"""Keeps what an attempt leaves behind: its score, its win, its replay."""

from datetime import date
from typing import Any

from caverna.engine.match import Match
from caverna.frontend.preferences import data_folder, scores_path
from caverna.play.choices import can_be_found_again, stored
from caverna.play.match.attempt import AI, UNDO, Attempt
from caverna.play.saves.progress import LastRun, ProgressFile, Win, digest, map_key
from caverna.play.saves.scores import ScoreTable
from caverna.play.selection import Selection
from caverna.plugin.registry import Registry
from caverna.replays.recorder import Recorder
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError


class Records:
    def __init__(self, registry: Registry, recorder: Recorder) -> None:
        self._registry, self._recorder = registry, recorder
        self.scores = ScoreTable(scores_path())
        self.progress = ProgressFile(data_folder() / "progress.json")
        self.last_run_path = data_folder() / "last-run.json"

    def take_notice(self) -> str:
        """What has gone wrong with the files since this was last asked."""
        return f"{self.scores.take_notice()} {self.progress.take_notice()}".strip()

    def keep_choices(self, selection: Selection) -> None:
        if can_be_found_again(selection):
            with self.progress.changing() as progress:
                progress.choose(stored(selection, self._registry, whole=False))

    def keep_score(self, attempt: Attempt) -> int | None:
        """The score's rank, if it made the table."""
        game, match = attempt.game, attempt.match
        points = game.score(match.state, match.turn)
        if (
            not game.keeps_scores
            or points <= 0
            or attempt.aids & {AI, UNDO}
            or attempt.selection.trial
        ):
            return None
        return self.scores.add(game, points, attempt.selection.conditions(game.settings))

    def keep_win(self, attempt: Attempt, par: int) -> Win | None:
        """The win, if it is one and the person's own."""
        result, game, selection = attempt.match.result, attempt.game, attempt.selection
        if not result or result.outcome != "won" or AI in attempt.aids:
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
            with self.progress.changing() as progress:
                progress.add(win)
        return win

    def keep_replay(self, attempt: Attempt) -> None:
        """For `--record`, and a person's also for Continue and for watching."""
        match, selection = attempt.match, attempt.selection
        if match.actions and not selection.watch and can_be_found_again(selection):
            with self.progress.changing() as progress:
                replay = replay_of(match)
                replay.write(self.last_run_path)
                progress.choose(stored(selection, self._registry, whole=False))
                progress.run = LastRun(
                    choices=stored(selection, self._registry, whole=True),
                    outcome=replay.end.outcome,
                    turns=replay.end.turns,
                    aids=sorted(attempt.aids),
                )
        self._recorder.save(match)


def replay_of(match: Match[Any]) -> Replay:
    try:
        return Replay.of(match) if match.result else Replay.of_interrupted(match)
    except TypeError as error:  # a game can be played even if its states cannot be encoded
        raise CavernaError(f"This game cannot be recorded: {error}.") from None
