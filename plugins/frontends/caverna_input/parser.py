"""Turns what a terminal sends into events: classic keys, kitty's keyboard protocol, the mouse."""

import re
from typing import Literal

from caverna import NAMED_KEYS, KeyEvent, PointerEvent

_TOKEN = re.compile(
    r"\x1b\[(\[[A-E]|[0-9]+\$)"  # the Linux console's F1 to F5; rxvt's shifted Home and the like
    r"|\x1b\[M..."  # the mouse, from a terminal too old to report it in numbers
    r"|(?P<unfinished>\x1b(\[\[|\[M.{0,2}|\[[ -?]*|O[0-9;]*)?\Z)"
    r"|\x1b\[(?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])"
    r"|\x1bO[0-9;]*(?P<application>[@-~])"
    r"|(?P<character>.)",
    re.DOTALL,
)
_BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_TILDE = {1: "home", 7: "home", 4: "end", 8: "end", 5: "pageup", 6: "pagedown", 3: "delete"}
_WITH_CTRL = {ord(key[-1]): key for key in NAMED_KEYS if key.startswith("ctrl-")}
_CONTROLS = {code % 32: key for code, key in _WITH_CTRL.items()}
_CONTROLS |= {9: "tab", 10: "enter", 13: "enter", 27: "escape"}
_BLANKS = {8: "backspace", 127: "backspace", 32: "space"}
_BY_APPLICATION = _BY_FINAL | {"M": "enter"}
_KEYPAD_KEYS = [*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down"]
_KEYPAD = dict(enumerate([*_KEYPAD_KEYS, "pageup", "pagedown", "home", "end"], start=57399))
_BY_CODE = _CONTROLS | _BLANKS | _KEYPAD

_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_XTERM_OTHER_KEY = re.compile(r"27;([0-9]+);([0-9]+)")
_MOUSE = re.compile(r"<([0-9]{1,3});([0-9]{1,5});([0-9]{1,5})")
_MOUSE_MODIFIERS, _MOUSE_MOVED = 4 | 8 | 16, 32
_BUTTONS: dict[int, Literal["left", "right"]] = {0: "left", 2: "right"}
_WHEEL = {64: "up", 65: "down", 66: "left", 67: "right"}
_REPORTS_RELEASES = 2
_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128
Kind = Literal["press", "repeat", "release"]
_KINDS: dict[int, Kind] = {1: "press", 2: "repeat", 3: "release"}


class KeyParser:
    def __init__(self) -> None:
        self.speaks_kitty = False
        """The terminal has answered the protocol's query."""
        self.identifications = 0
        """How often the terminal has answered "what are you?". Every terminal answers that."""
        self.in_paste = False
        """What comes now is pasted text, which is not taken for keys."""
        self._reports_releases = False
        self._unfinished = ""

    @property
    def holds_escape(self) -> bool:
        """An Escape byte came last. It is the Escape key only if nothing follows soon."""
        return self._unfinished == "\x1b" and not self.in_paste

    def flush(self) -> list[KeyEvent | PointerEvent]:
        self._unfinished = ""
        return [KeyEvent(key="escape")]

    def feed(self, text: str) -> list[KeyEvent | PointerEvent]:
        text, self._unfinished = self._unfinished + text, ""
        events = []
        for token in _TOKEN.finditer(text):
            if token["unfinished"]:
                self._unfinished = token[0]
            elif token[0] in (_PASTE_BEGINS, _PASTE_ENDS):
                self.in_paste = token[0] == _PASTE_BEGINS
            elif self.in_paste:
                continue
            elif token["final"]:
                events.append(self._sequence(token["parameters"], token["final"]))
            elif token["application"]:
                events.append(_tap(_BY_APPLICATION.get(token["application"])))
            elif token["character"]:
                events.append(key_of_character(token[0]))
        return [event for event in events if event is not None]

    def _sequence(self, parameters: str, final: str) -> KeyEvent | PointerEvent | None:
        if final in "Mm" and (mouse := _MOUSE.fullmatch(parameters)):
            return _pointer(int(mouse[1]), (int(mouse[2]) - 1, int(mouse[3]) - 1), final)
        if parameters.startswith("?"):
            self._take_answer(parameters[1:], final)
            return None
        if not re.fullmatch(r"([0-9]{0,7}[:;])*[0-9]{0,7}", parameters):
            return None
        if final == "~" and (other := _XTERM_OTHER_KEY.fullmatch(parameters)):
            key, _ = _key(f"{other[2]};{other[1]}", "u")
            return _tap(key)
        key, typed = _key(parameters, final)
        _, kind = _state(parameters)
        # If a repeat or a release comes, the terminal reports them, whatever it answered.
        self._reports_releases |= self.speaks_kitty and kind != "press"
        if key is None or (kind == "release" and not self._reports_releases):
            return None
        return KeyEvent(key=key, kind=kind if self._reports_releases else "tap", typed=typed)

    def _take_answer(self, parameters: str, final: str) -> None:
        self.identifications += final == "c"
        if final == "u" and re.fullmatch(r"[0-9]{0,7}", parameters):
            self.speaks_kitty = True
            self._reports_releases = bool(int(parameters or 0) & _REPORTS_RELEASES)


def key_of_character(character: str) -> KeyEvent | None:
    key = _named(ord(character))
    return KeyEvent(key=key, typed=character * character.isupper()) if key else None


def with_shift(key: str) -> str:
    return f"shift-{key}" if f"shift-{key}" in NAMED_KEYS else key


def _pointer(code: int, position: tuple[int, int], final: str) -> KeyEvent | PointerEvent | None:
    code &= ~_MOUSE_MODIFIERS
    if not (button := _BUTTONS.get(code & ~_MOUSE_MOVED)):
        return _tap(_WHEEL.get(code))
    if final == "m":
        return PointerEvent(kind="release", button=button, position=position)
    return PointerEvent(
        kind="drag" if code & _MOUSE_MOVED else "press", button=button, position=position
    )


def _key(parameters: str, final: str) -> tuple[str | None, str]:
    """The key, and what it types if that is another character."""
    code, shifted, base = _numbers(parameters.partition(";")[0], 3)
    modifiers, kind = _state(parameters)
    if final != "u":
        key = _BY_TILDE.get(code) if final == "~" else _BY_FINAL.get(final)
        return with_shift(key) if key and modifiers & _SHIFT else key, ""
    if modifiers & ~_SHIFT and kind != "release":
        letters = _WITH_CTRL if modifiers & _CTRL else {}
        return letters.get(code if code < 128 else base), ""
    code = shifted if modifiers & _SHIFT and shifted else code
    key = _named(code)
    typed = chr(code) if key and chr(code).isupper() else ""
    # On a Cyrillic or Greek layout, the Latin key in the same place is the one that is meant.
    if key and not key.isascii() and (latin := _named(base)) and latin.isalnum():
        return latin, typed or key
    return key, typed


def _state(parameters: str) -> tuple[int, Kind]:
    """The modifiers, without Caps Lock and Num Lock, and what the key did."""
    modifiers, kind = _numbers([*parameters.split(";"), ""][1], 2)
    return max(modifiers - 1, 0) & ~_LOCKS, _KINDS.get(kind, "press")


def _numbers(field: str, count: int) -> list[int]:
    return [int(part or 0) for part in (field + ":" * count).split(":")[:count]]


def _named(code: int) -> str | None:
    if code in _BY_CODE:
        return _BY_CODE[code]
    # Modifier and media keys have private-use codes, which are not printable.
    return chr(code).lower() if code <= 0x10FFFF and chr(code).isprintable() else None


def _tap(key: str | None) -> KeyEvent | None:
    return KeyEvent(key=key) if key else None
