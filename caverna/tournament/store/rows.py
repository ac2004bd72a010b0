"""The records that a reader of results is given."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    """An agent or a map of a tournament."""

    name: str
    """Unique in the tournament."""
    source: str
    """What `caverna run` would take for it."""


@dataclass(frozen=True, kw_only=True, slots=True)
class MatchRow:
    """One agent's side of a match, without its log and replay."""

    id: str
    """What `--match` takes. The rows of one match share it."""
    agent: str
    """The agent's name."""
    map: str
    """The map's name."""
    repeat: int
    """Which of the map's seeds, from 0."""
    seed: int
    """The match's own seed."""
    outcome: str
    """As in `Result`."""
    fault: str | None
    """The kind of forfeit."""
    turns: int
    """Of the whole match."""
    score: float
    """This agent's."""
    reason: str
    """Why the match ended."""
    answers: int
    """How many the agent gave."""
    seconds: float
    """Taken over all its answers."""
    slowest: float
    """The seconds that its slowest answer took."""
    player: int = 0
    """The agent's seat."""
    opponent: str | None = None
    """The name of the agent in the other seat, if there is one."""
