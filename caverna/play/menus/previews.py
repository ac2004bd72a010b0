"""What the menus show of a map before it is played: its first screen, and the results on it."""

import os
from collections.abc import Sequence
from dataclasses import replace

from caverna.engine.scene import Scene
from caverna.maps.sets import MapFile
from caverna.play import wording
from caverna.play.selection import Selection, is_solitaire
from caverna.play.session import Session
from caverna.support.errors import CavernaError

_LARGEST_PREVIEWED = 200_000  # bytes. A larger map would make the menu wait.


class Previews:
    """It reads each file once. The main menu makes a new one each time it opens."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.progress = session.records.progress.peek()
        self.scores = session.records.scores.peek()
        self._scenes: dict[str, Scene | None] = {}

    def scene(self, selection: Selection) -> Scene | None:
        """Just what the player sees before the first turn, so that it gives nothing away."""
        key = repr(replace(selection, folder=None))
        if key not in self._scenes:
            self._scenes[key] = self._first_screen(replace(selection, watch=False))
        return self._scenes[key]

    def bests(self, selection: Selection, files: Sequence[MapFile]) -> list[tuple[bool, str]]:
        """For each map, whether it has been won, and the best result in words."""
        game, bests = selection.game, []
        conditions = selection.conditions(replace(selection, watch=False).settings)
        for file in files:
            wins = self.progress.results(game.name, file)
            words = wording.summary(wins[0], by_turns=is_solitaire(game)) if wins else ""
            if scores := self.scores.on(game.name, file, conditions):
                words = f"high score {scores[0].score:,.0f}"
            bests.append((bool(wins), words))
        return bests

    def _first_screen(self, selection: Selection) -> Scene | None:
        path = selection.map.path
        if os.path.isfile(path) and path.stat().st_size > _LARGEST_PREVIEWED:
            return None
        try:
            game = self._session.load(selection).for_player(selection.seat)
        except CavernaError:  # the player sees the error when they press Play
            return None
        scene = (game.scene_in_fog if selection.fog else game.scene)(game.start())
        size = f"{game.layout.width} x {game.layout.height}"
        return replace(
            scene, title=selection.map.name, text=(size,), status=(), legend=(), banner=""
        )
