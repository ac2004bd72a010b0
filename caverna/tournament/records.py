"""What a tournament is made of. All of it is plain data that can be sent to a worker."""

import hashlib
import json
from dataclasses import dataclass

from caverna.agents.files import PackedAgent


def short_digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


@dataclass(frozen=True, kw_only=True)
class Entrant:
    key: str
    """Changes when its files do."""
    name: str
    """Unique in the tournament."""
    spec: PackedAgent
    is_opponent: bool = False
    """Whether `--opponent` named it."""


@dataclass(frozen=True, kw_only=True)
class TournamentMap:
    """A map, with the game and settings to play on it."""

    key: str
    name: str
    source: str
    content: str
    """A digest of the map alone, whatever it is called and however it was saved."""
    setup: str
    """From `describe_game`, as JSON."""
