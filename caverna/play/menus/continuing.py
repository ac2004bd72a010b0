"""Where Continue leads."""

from dataclasses import replace
from typing import NamedTuple

from caverna.maps.sets import next_map
from caverna.play.choices import restored
from caverna.play.menus.map_menus import is_random
from caverna.play.saves.progress import Progress
from caverna.play.selection import Selection
from caverna.play.session import Session


class Onward(NamedTuple):
    selection: Selection
    resume: bool
    """Whether it takes up the turns of the last run."""
    words: str
    last_map: str


def way_onward(session: Session, progress: Progress) -> Onward | None:
    """The last run if it was left halfway, the next map if it was won, or else the same again."""
    run = progress.run
    selection = restored(run.choices, session.registry) if run else None
    if not run or not selection:
        return None
    file = selection.map
    if run.outcome == "unfinished" and selection.is_puzzle:
        return Onward(selection, True, f"{file.name}, turn {run.turns}", run.choices.map)
    if run.outcome == "won":
        if file.map_set:
            order = list(file.map_set.maps)
            unwon = progress.unwon(file.map_set)
            later = [each for each in unwon if order.index(each.name) > order.index(file.name)]
            following = next(iter(later or unwon), None)
        else:
            following = None if is_random(file) else next_map(file, [selection.game])
        if following is None:
            return None
        selection = replace(selection, map=following)
    return Onward(selection, False, selection.map.name, run.choices.map)
