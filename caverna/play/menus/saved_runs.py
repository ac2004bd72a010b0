"""What the player has played before: where Continue leads, the saved runs, and their best."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from caverna.engine.scene import Scene
from caverna.frontend.menu import Menu, MenuRow, letters_for
from caverna.maps.sets import MapFile, next_map
from caverna.play.menus.map_menus import is_random
from caverna.play.menus.previews import Previews
from caverna.play.menus.watching import watch_file
from caverna.play.records import moves_path
from caverna.play.saves.choices import restored
from caverna.play.saves.progress import Progress, Run, map_key
from caverna.play.selection import Selection, is_solitaire
from caverna.play.session import Session
from caverna.replays.replay import Replay
from caverna.support.file_names import safe_file_name


class Onward(NamedTuple):
    """What Continue opens."""

    selection: Selection
    run: Run | None = None
    """Without one, the map is played from its start."""

    @property
    def words(self) -> str:
        return self.selection.map.name + (f", turn {self.run.turns}" if self.run else "")

    def row(self, session: Session, previews: Previews, key: str, label: str) -> MenuRow:
        start = partial(session.start, self.selection, run=self.run)
        # The note tells apart two runs whose maps have the same name.
        chosen = self.selection
        note = f"{chosen.conditions(chosen.settings)} {map_key(chosen.map)}".strip()
        return MenuRow(key, label, start, note=note, preview=partial(previews.scene, chosen))


def saved_runs(session: Session, runs: list[Run]) -> list[Onward]:
    """The runs that can be continued, the latest first."""
    found = [(restored(run.choices, session.registry), run) for run in runs if run.can_continue]
    return [Onward(each, run) for each, run in found[::-1] if each and is_solitaire(each.game)]


def after_last_run(session: Session, progress: Progress, saved: list[Onward]) -> Onward | None:
    """The next map after a win; else the latest saved run; else the last map again."""
    last = restored(progress.runs[-1].choices, session.registry) if progress.runs else None
    is_won = last is not None and progress.runs[-1].outcome == "won"
    if last and is_won and (following := map_after(last, progress)):
        return Onward(replace(last, map=following))
    if saved:
        return saved[0]
    return Onward(last) if last and not is_won else None


def map_after(chosen: Selection, progress: Progress) -> MapFile | None:
    """The next map of the set or the folder. After a set's last map, its first one not yet won."""
    if not (playlist := chosen.playlist):
        return None if is_random(chosen.map) else next_map(chosen.map, [chosen.game])
    later = playlist.maps[playlist.maps.index(chosen.map) + 1 :]
    unwon = [] if chosen.watch else progress.unwon(playlist)
    return next((file for file in (*later, *unwon) if file != chosen.map), None)


def saved_runs_menu(session: Session, previews: Previews, saved: list[Onward]) -> Menu:
    letters = letters_for("" for _ in saved)
    rows = [
        each.row(session, previews, key, each.words)
        for key, each in zip(letters, saved, strict=True)
    ]
    return Menu(Scene(title="Saved runs"), rows, back=session.pop)


def best_moves(chosen: Selection, previews: Previews) -> Path | None:
    """The replay of the best result on the chosen map, among the results that have one."""
    place = chosen.game.name, chosen.map
    scores, wins = previews.scores.on(*place), previews.progress.results(*place)
    paths = [*map(moves_path, scores), *map(moves_path, wins)]
    return next(filter(os.path.isfile, paths), None)


def best_menu(session: Session, path: Path, message: str = "") -> Menu:
    chosen = session.selection.map

    def copy() -> None:
        taken = (each.stem for each in Path().iterdir())
        target = Path(safe_file_name(f"{chosen.path.stem}-best", taken) + ".json")
        Replay.read(path).write(target)
        session.pop()
        session.push(best_menu(session, path, f"Saved as {target}, in {Path.cwd()}"))

    rows = [
        MenuRow("w", "Watch it", partial(watch_file, session, path, "You")),
        MenuRow("c", "Copy it to this folder", copy, note="Others watch it with `caverna replay`"),
    ]
    return Menu(Scene(title=f"My best: {chosen.name}", message=message), rows, back=session.pop)
