"""A list of choices, picked by arrows, by letters or with the mouse."""

import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from caverna.engine.keys import KeyEvent, PointerEvent
from caverna.engine.scene import MenuItem, Scene
from caverna.frontend.screen import Screen
from caverna.support.errors import CavernaError

_HINTS = (("up down", "choose"), ("enter", "pick"), ("esc", "back"))
_STEPS = {"up": -1, "down": 1, "tab": 1}
_LEAPS = {"pageup": -10, "pagedown": 10, "home": -(10**9), "end": 10**9}


@dataclass(frozen=True)
class MenuRow:
    """One choice of a `Menu`, and what it does."""

    key: str
    """The key that picks it, or nothing."""
    label: str
    """What it does, in a few words."""
    pick: Callable[[], object]
    """Called when it is picked. A `CavernaError` from it is shown on the message line."""
    _: KW_ONLY
    turn: Callable[[int], object] | None = None
    """For a setting: Left calls it with -1, and Right with 1."""
    note: str = ""
    """Shown on the message line while it is selected."""
    detail: str = ""
    """A few words beside the label."""
    ticked: bool = False
    """The player has completed it."""
    preview: Callable[[], Scene | None] | None = None
    """Shown beside the menu while it is selected."""


class Menu(Screen):
    """Rows that lie over the `backdrop`, which gives the title, the message and any board.

    `rows` may be a function, so that labels can show what has been chosen. Escape calls `back`.
    `also` maps further keys to the keys of rows.
    """

    _wraps = True

    def __init__(
        self,
        backdrop: Scene,
        rows: Sequence[MenuRow] | Callable[[], Sequence[MenuRow]],
        *,
        back: Callable[[], object] | None = None,
        selected: int = 0,
        also: Mapping[str, str] | None = None,
    ) -> None:
        self._backdrop, self._back, self._also = backdrop, back, also or {}
        self._rows = rows if callable(rows) else lambda: rows
        self._selected = selected
        self._message = backdrop.message

    def scene(self) -> Scene:
        """The backdrop, with the rows as its `menu`."""
        rows = self._rows()
        current = self._current(rows)
        items = tuple(
            MenuItem(
                key=r.key, label=r.label, selected=r is current, detail=r.detail, ticked=r.ticked
            )
            for r in rows
        )
        return replace(
            self._backdrop,
            kind="menu",
            animating=False,
            menu=items,
            legend=(),
            message=self._message or current.note,
            hints=_HINTS if self._back else _HINTS[:-1],
            side=current.preview() if current.preview else self._backdrop.side,
        )

    def key(self, event: KeyEvent) -> None:
        """Move the selection, or pick a row."""
        # A key that is still held from the screen before must not pick anything.
        if event.kind == "release" or (event.kind == "repeat" and event.key not in _STEPS):
            return
        self._obey(self._also.get(event.key, event.key))

    def pointer(self, event: PointerEvent) -> None:
        """The left button picks a row. The right one turns a setting back."""
        if event.kind == "press" and event.row is not None and 0 <= event.row < len(self._rows()):
            self._selected = event.row
            self._obey("enter" if event.button == "left" else "left")

    def _obey(self, key: str) -> None:
        self._message = self._backdrop.message if self._backdrop.grid else ""
        try:
            self._act_on(key, self._rows())
        except CavernaError as error:
            self._message = str(error)

    def _act_on(self, key: str, rows: Sequence[MenuRow]) -> None:
        current, letters = self._current(rows), [row.key for row in rows]
        if key in letters:
            self._selected = letters.index(key)
            rows[self._selected].pick()
        elif key in _STEPS and self._wraps:
            self._selected = (self._selected + _STEPS[key]) % len(rows)
        elif key in _STEPS or key in _LEAPS:
            self._selected = max(self._selected + (_STEPS | _LEAPS)[key], 0)
        elif key in ("left", "right") and current.turn:
            current.turn(1 if key == "right" else -1)
        elif key == "enter":
            current.pick()
        elif key in ("escape", "backspace", "q") and self._back:
            self._back()

    def _current(self, rows: Sequence[MenuRow]) -> MenuRow:
        """Rows come and go as choices change, so the selection may be past the last one."""
        self._selected = min(self._selected, len(rows) - 1)
        return rows[self._selected]


def setting(
    key: str, name: str, value: str, turn: Callable[[int], object], note: str = ""
) -> MenuRow:
    label = f"{name[0].upper() + name[1:]:11} < {value} >"
    return MenuRow(key, label, lambda: turn(1), turn=turn, note=note)


def turned(names: Sequence[str], current: str, by: int) -> str:
    """The name that is `by` places after `current`. The first name follows the last."""
    if current not in names:
        return names[0] if names else current
    return names[(names.index(current) + by) % len(names)]


def letters_for(labels: Iterable[str], *, taken: str = "q") -> list[str]:
    """A key for each label, from its own letters if possible; none once the alphabet runs out."""
    keys: list[str] = []
    for label in labels:
        own = (c for c in label.lower() + string.ascii_lowercase if c in string.ascii_lowercase)
        keys.append(next((c for c in own if c not in taken), ""))
        taken += keys[-1]
    return keys
