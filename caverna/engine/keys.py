"""Keys and mouse clicks as input sources report them, and what a game wants its keys to do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal

from caverna.engine.maze import Cell
from caverna.engine.scene import Tile

NAMED_KEYS = frozenset(
    {"up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace"}
    | {"home", "end", "pageup", "pagedown", "delete"}
    | {"shift-up", "shift-down", "shift-left", "shift-right"}
    | {"ctrl-c", "ctrl-r", "ctrl-s", "ctrl-y", "ctrl-z"}
)
"""Every other key is named by the character that it types, letters in lower case."""

DIRECTION_KEYS: Mapping[str, str] = MappingProxyType(
    {"up": "up", "down": "down", "left": "left", "right": "right"}
    | {"w": "up", "s": "down", "a": "left", "d": "right"}
)
"""The arrows and WASD, each with its direction."""

RESERVED_KEYS: Mapping[str, str] = MappingProxyType(
    {"escape": "pause", "p": "pause", "?": "help", "h": "help", "r": "restart", "q": "quit"}
    | {"tab": "let the AI play", "l": "message history", "c": "can it still be won?"}
    | {"u": "undo", "y": "redo", "ctrl-y": "redo", "m": "explored map", "t": "travel", "g": "run"}
    | {f"shift-{direction}": "run" for direction in ("up", "down", "left", "right")}
    | {"ctrl-c": "quit", "ctrl-z": "suspend"}
)
"""The keys that the play loop uses in a match, each with what it does.

A game that has `targets` also gives up the digits to the navigator.
"""


@dataclass(frozen=True, kw_only=True)
class KeyEvent:
    """One key going down, repeating or coming up."""

    key: str
    """One of `NAMED_KEYS`, or a character."""
    kind: Literal["tap", "press", "repeat", "release"] = "tap"
    """A "press" promises a "release" later. A source that cannot tell reports a "tap"."""
    typed: str = ""
    """The character that the key types, if that is not `key`: "W" or "ц" for "w"."""


@dataclass(frozen=True, kw_only=True)
class PointerEvent:
    """A mouse button or a finger going down, moving while it is down, or coming up."""

    kind: Literal["press", "drag", "release"] = "press"
    """Every "press" is followed by a "release", with any number of "drag" between them."""
    button: Literal["left", "right"] = "left"
    """A finger is "left"."""
    position: tuple[int, int] | None = None
    """The terminal's column and row, from 0. `Renderer.locate` finds what is drawn there."""
    cell: Cell | None = None
    """The map cell that it points at: the scene's `origin` plus the place in its grid."""
    row: int | None = None
    """The item that it points at, as an index into the scene's `menu`."""
    tile: Tile | None = None
    """The tile that it points at in the scene's `legend`."""


@dataclass(frozen=True, kw_only=True)
class Chord:
    """While `hold` is down, `keys` take the place of the usual ones."""

    hold: str
    """The key to hold down."""
    keys: Mapping[str, str]
    """Key to action."""
    verb: str
    """What the chord does, such as "shoot"."""
    ready: str
    """Shown while it is held, such as "Bow raised"."""


@dataclass(frozen=True, kw_only=True)
class KeyMap:
    """The keys with which a person plays a game. They win over `RESERVED_KEYS`."""

    keys: Mapping[str, str] = field(default_factory=lambda: DIRECTION_KEYS)
    """Key to action."""
    chord: Chord | None = None
    """A second set of actions, behind a held key."""
    idle: str | None = None
    """In a real-time game, the action of a player who is going nowhere."""
