"""Opens replays from the menus: a file, the present run, or the solver's."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from caverna.engine.game import Game
from caverna.engine.match import Match
from caverna.engine.scene import Scene
from caverna.engine.search import Solution
from caverna.frontend.file_menu import file_menu
from caverna.frontend.menu import Menu
from caverna.play.match.par import Search, best_plan
from caverna.play.records import replay_of
from caverna.play.replay_screen import ReplayScreen
from caverna.play.session import Session
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError


def watch_file(session: Session, path: Path, person: str = "The player") -> None:
    replay = Replay.read(path)
    game = replay.game(session.registry)
    session.stack.push(ReplayScreen(session.stack, session.clock, replay, game, person))


def replay_menu(session: Session) -> Menu:
    def replays_in(folder: Path) -> list[Path]:
        return sorted(filter(os.path.isfile, folder.glob("[!.]*.json")))

    pick = partial(watch_file, session)
    return file_menu(session.stack, "Open a replay", Path(), replays_in, pick)


def watch_match(session: Session, match: Match[Any]) -> None:
    stack = session.stack
    stack.push(ReplayScreen(stack, session.clock, replay_of(match), match.game, "You"))


def show_solution(session: Session, game: Game[Any], seed: int, backdrop: Scene) -> None:
    """The seed matters in a game that draws its start."""
    match = Match(game, seed=seed, agent="The solver")

    def show(solution: Solution) -> None:
        if solution.plan is None:
            verdict = "No solution" if solution.status == "unsolvable" else "No solution was found"
            raise CavernaError(f"{verdict}: {solution.reason}.")
        session.solutions_seen.add(game.layout.rows)
        for action in solution.plan:
            if match.result is None:
                match.play(action)
        watch_match(session, match)

    session.wait_for(Search(game, partial(best_plan, match.start)), backdrop, show)
