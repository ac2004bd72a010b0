"""Turns the Windows console's input records into keys and mouse events."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from prompt_toolkit.win32_types import INPUT_RECORD, KEY_EVENT_RECORD, MOUSE_EVENT_RECORD

from caverna import KeyEvent, PointerEvent
from caverna_input.parser import key_of_character, with_shift

# The numbers are those of Windows' KEY_EVENT_RECORD and MOUSE_EVENT_RECORD.
_KEY_EVENT, _MOUSE_EVENT, _FOCUS_EVENT = 0x1, 0x2, 0x10
_ALT, _CTRL, _SHIFT = 0x3, 0xC, 0x10
_MOUSE_MOVED, _MOUSE_WHEELED = 0x1, 0x4
_BUTTONS: dict[int, Literal["left", "right"]] = {0x1: "left", 0x2: "right"}
_BY_VIRTUAL_KEY = {0x1B: "escape", 0x2E: "delete"} | dict(
    enumerate(["pageup", "pagedown", "end", "home", "left", "up", "right", "down"], start=0x21)
)


class RecordParser:
    """Some hosts send a release straight after each press, even while the key is held.

    Such a pair says nothing about holding, so it is reported as a tap, as in any plain terminal.
    """

    def __init__(self) -> None:
        self._held: dict[int, KeyEvent] = {}
        self._ever_held: set[int] = set()
        self._repeating: int | None = None
        """Only the last key to go down repeats. That matters when a release has been lost."""
        self._button: Literal["left", "right"] | None = None

    def may_end_in_a_tap(self, records: Sequence[INPUT_RECORD]) -> bool:
        """Whether the last record is a press whose release may be just about to come."""
        last = _key_record(records[-1]) if records else None
        return bool(last and last.KeyDown and last.VirtualKeyCode not in self._ever_held)

    def feed(self, records: Sequence[INPUT_RECORD]) -> list[KeyEvent | PointerEvent]:
        events: list[KeyEvent | PointerEvent] = []
        for record, following in zip(records, [*records[1:], None], strict=False):
            if key := _key_record(record):
                events += self._key(key, _key_record(following))
            elif record.EventType == _MOUSE_EVENT:
                events += self._mouse(record.Event.MouseEvent)
            elif record.EventType == _FOCUS_EVENT:  # the releases will go to another window
                events += [replace(event, kind="release") for event in self._held.values()]
                self._held, self._repeating = {}, None
        return events

    def _key(self, key: KEY_EVENT_RECORD, following: KEY_EVENT_RECORD | None) -> Iterator[KeyEvent]:
        code = key.VirtualKeyCode
        is_repeat, self._repeating = code == self._repeating, code if key.KeyDown else None
        if not key.KeyDown:
            if pressed := self._held.pop(code, None):
                yield replace(pressed, kind="release")
        elif event := _named(key):
            is_tap = following and not following.KeyDown and following.VirtualKeyCode == code
            if is_tap and not is_repeat:
                yield event
            else:
                self._held[code] = event
                self._ever_held.add(code)
                yield replace(event, kind="repeat" if is_repeat else "press")

    def _mouse(self, mouse: MOUSE_EVENT_RECORD) -> Iterator[KeyEvent | PointerEvent]:
        position = mouse.MousePosition.X, mouse.MousePosition.Y
        button = _BUTTONS.get(mouse.ButtonState & 0x3, self._button) if mouse.ButtonState else None
        if mouse.EventFlags & _MOUSE_WHEELED:
            yield KeyEvent(key="up" if mouse.ButtonState > 0 else "down")
        elif button != self._button:
            if self._button:
                yield PointerEvent(kind="release", button=self._button, position=position)
            if button:
                yield PointerEvent(kind="press", button=button, position=position)
            self._button = button
        elif button and mouse.EventFlags & _MOUSE_MOVED:
            yield PointerEvent(kind="drag", button=button, position=position)


def _key_record(record: INPUT_RECORD | None) -> KEY_EVENT_RECORD | None:
    return record.Event.KeyEvent if record and record.EventType == _KEY_EVENT else None


def _named(key: KEY_EVENT_RECORD) -> KeyEvent | None:
    code, state = key.VirtualKeyCode, key.ControlKeyState
    if state & _ALT and not state & _CTRL:  # both together are AltGr, which types characters
        return None
    if name := _BY_VIRTUAL_KEY.get(code):
        return KeyEvent(key=with_shift(name) if state & _SHIFT else name)
    event = key_of_character(key.uChar.UnicodeChar)
    # On a Cyrillic or Greek layout, the Latin key in the same place is the one that is meant.
    if event and not event.key.isascii() and 0 < code < 0x60 and chr(code).isalnum():
        return KeyEvent(key=chr(code).lower(), typed=key.uChar.UnicodeChar)
    return event
