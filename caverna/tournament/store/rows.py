"""The records that go into a results file, and come out of it."""

from dataclasses import dataclass
from typing import NamedTuple

from caverna.engine.match import Result


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    """An agent or a map of a tournament."""

    name: str
    """Unique in the tournament."""
    source: str
    """What `caverna run` would take for it."""


@dataclass(frozen=True, kw_only=True)
class MatchRow(Result):
    """One seat's `Result`, with its place in the tournament and the time that its agent took."""

    id: str
    """What `--match` takes. The rows of one match share it."""
    repeat: int
    """Which of the map's seeds, from 0."""
    fault: str | None
    """The kind of forfeit."""
    answers: int
    """How many the agent gave."""
    seconds: float
    """Taken over all its answers."""
    slowest: float
    """The seconds that its slowest answer took."""
    opponent: str | None = None
    """The name of the agent in the other seat, if there is one."""
    game: str = ""
    """The game's name."""


class PlayedMatch(NamedTuple):
    """What a worker sends back to be stored."""

    rows: list[MatchRow]
    """One for each seat, in order."""
    logs: list[str]
    """What each seat's agent printed."""
    replay: str
    """Without the map and the names, which the results hold only once."""
