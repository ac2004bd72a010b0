"""The names of events, and what each is worth in the shaped reward."""

import re
from collections.abc import Mapping
from functools import cache

from caverna import Event

REWARDS = ("score", "shaped")

_SHAPED = {
    "cave": {
        "won": 1.0,
        "lost": -1.0,
        "picked-up": 0.2,
        "killed": 0.5,
        "missed": -0.05,
        "new-cell": 0.02,
        "step": -0.005,
    },
    "pacman": {"won": 1.0, "caught": -1.0, "point": 0.01},
}
_SHAPED_ELSEWHERE = {"won": 1.0, "lost": -1.0, "point": 0.1}


def weights(game: str, reward: str) -> Mapping[str, float]:
    """What is paid for an event, an outcome, a "point" of score, a "new-cell" and a "step"."""
    return _SHAPED.get(game, _SHAPED_ELSEWHERE) if reward == "shaped" else {"point": 1.0}


def event_name(event: Event) -> str:
    """Its `kind` if it has one, or else its class: `LevelCleared` is "level-cleared"."""
    return getattr(event, "kind", None) or _with_hyphens(type(event).__name__)


@cache
def _with_hyphens(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", name).lower()
