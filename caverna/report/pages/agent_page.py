"""A page for the author of one agent, with nothing on it that is not theirs to see."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from caverna.support.errors import printable

if TYPE_CHECKING:
    from caverna.plugin.registry import Registry
    from caverna.tournament.store.results import Results
    from caverna.tournament.store.rows import MatchRow

# The replays of failed matches share this many turns, and each gets between the two others.
_FAILED_TURNS, _FEWEST_EACH, _MOST_EACH = 4000, 40, 2500
_MOST_FAILED_REPLAYS = 200


@dataclass(frozen=True, kw_only=True)
class PageSection:
    """A part of an `agent_page`. All its text is shown as text, never as markup."""

    heading: str
    """Its title."""
    text: Sequence[str] = ()
    """Paragraphs."""
    table: Sequence[Sequence[str]] = ()
    """Rows of cells, the headings first."""
    results: "Results | None" = None
    """Where the `matches` come from. It must be open until the page is made."""
    matches: "Sequence[MatchRow]" = ()
    """The agent's own, to be listed with their logs and replays."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """A remark on some matches, by id. Those are the first to get a replay."""
    passed: Mapping[str, bool] = field(default_factory=dict)
    """Whether each match passed, by id. Failures come first, and each has a replay of its end."""


def agent_page(
    title: str,
    sections: Sequence[PageSection],
    *,
    registry: "Registry",
    subtitle: str = "",
    max_frames: int = 400,
) -> str:
    """One HTML file that needs nothing else.

    It holds no seed, match id, path or command, and of other agents only the names of fixed
    opponents. Replays take most of the time to make it. Those of matches that have not failed stop
    at about `max_frames` turns in all, and each shows its last turns, up to half of that.
    """
    from caverna.report.pages.sampling import Bounds, Side, by_interest, choose_logs, choose_replays
    from caverna.report.pages.templates import fill, match_data

    def sides_of(section: PageSection) -> list[Side]:
        if (results := section.results) is None:
            return []
        public = {None, *(entry.name for entry in results.opponents)}
        verdicts = {id: "passed" if passed else "failed" for id, passed in section.passed.items()}
        # Matches with the same note are listed together, so that the page says it once.
        by_note: dict[str, list[MatchRow]] = {}
        for row in sorted(section.matches, key=lambda row: section.passed.get(row.id, True)):
            by_note.setdefault(printable(section.notes.get(row.id, "")), []).append(row)
        return [
            Side(
                str(next(numbers)),
                results,
                row,
                row.opponent if row.opponent in public else "another entrant",
                note,
                verdicts.get(row.id, ""),
            )
            for note, rows in by_note.items()
            for row in rows
        ]

    numbers = count(1)
    listed = [(section, sides_of(section)) for section in sections]
    sides = [side for _, own in listed for side in own]
    wanted = by_interest(sides, lambda side: id(side.results))
    wanted.sort(key=lambda side: not side.note)
    failures = [side for side in wanted if side.verdict == "failed"]
    others = [side for side in wanted if side.verdict != "failed"]
    share = min(max(_FAILED_TURNS // (len(failures) or 1), _FEWEST_EACH), _MOST_EACH)
    of_failures = Bounds(replays=_MOST_FAILED_REPLAYS, frames=math.inf, frames_each=share)
    of_others = Bounds(replays=max_frames // 25, frames=max_frames, frames_each=max_frames // 2)
    data = match_data(sides) | choose_logs(failures + others, of_others)
    data |= choose_replays(registry, (failures, of_failures), (others, of_others))
    # A game's error may name a path.
    data["failed"] = dict.fromkeys(data["failed"], "it could not be read.")
    values = {"title": title, "subtitle": subtitle, "sections": listed, "data": data}
    return "".join(fill("agent.html", [], **values))
