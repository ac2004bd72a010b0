"""Turns what a terminal sends into keys: the classic sequences and the kitty keyboard protocol."""

import re
from typing import Literal

from caverna import KeyEvent

_TOKEN = re.compile(
    r"\x1b\[(?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])"
    r"|\x1bO(?P<application>[@-~])"
    r"|(?P<unfinished>\x1b(\[[ -?]*|O)?\Z)"
    r"|(?P<character>.)",
    re.DOTALL,
)
_BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_TILDE = {1: "home", 7: "home", 4: "end", 8: "end", 5: "pageup", 6: "pagedown"}
_CONTROLS = {3: "ctrl-c", 26: "ctrl-z", 9: "tab", 10: "enter", 13: "enter", 27: "escape"}
_BLANKS = {8: "backspace", 127: "backspace", 32: "space"}
_KEYPAD_KEYS = [*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down"]
_KEYPAD = dict(enumerate([*_KEYPAD_KEYS, "pageup", "pagedown", "home", "end"], start=57399))
_BY_CODE = _CONTROLS | _BLANKS | _KEYPAD

_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128
_KINDS: dict[int, Literal["press", "repeat", "release"]] = {1: "press", 2: "repeat", 3: "release"}


class KeyParser:
    def __init__(self) -> None:
        self.speaks_kitty = False
        """The terminal has answered the protocol's query."""
        self.identifications = 0
        """Answers to "what are you?", which every terminal gives, and gives in order."""
        self._unfinished = ""

    @property
    def holds_escape(self) -> bool:
        """Only a pause tells the Escape key from the start of a sequence."""
        return self._unfinished == "\x1b"

    def flush(self) -> list[KeyEvent]:
        self._unfinished = ""
        return [KeyEvent(key="escape")]

    def feed(self, text: str) -> list[KeyEvent]:
        text, self._unfinished = self._unfinished + text, ""
        events = []
        for token in _TOKEN.finditer(text):
            if token["unfinished"]:
                self._unfinished = token[0]
            elif token["final"]:
                events.append(self._sequence(token["parameters"], token["final"]))
            elif token["application"]:
                events.append(_tap(_BY_FINAL.get(token["application"])))
            else:
                events.append(_tap(_named(ord(token[0]))))
        return [event for event in events if event is not None]

    def _sequence(self, parameters: str, final: str) -> KeyEvent | None:
        if parameters.startswith("?"):
            self.speaks_kitty |= final == "u"
            self.identifications += final == "c"
            return None
        if not re.fullmatch(r"([0-9]{0,7}[:;])*[0-9]{0,7}", parameters):
            return None
        keys, state, *_ = [*parameters.split(";"), ""]
        code, shifted, base = _numbers(keys, 3)
        modifiers, kind = _numbers(state, 2)
        modifiers = max(modifiers - 1, 0) & ~_LOCKS
        if final != "u":
            key = _BY_TILDE.get(code) if final == "~" else _BY_FINAL.get(final)
        elif modifiers & ~_SHIFT and kind != 3:
            # The base layout's letter, so that Ctrl-C works on a Cyrillic keyboard too.
            letters = {ord("c"): "ctrl-c", ord("z"): "ctrl-z"} if modifiers & _CTRL else {}
            key = letters.get(code if code < 128 else base)
        else:
            key = _named(shifted if modifiers & _SHIFT and shifted else code)
        if key is None or not self.speaks_kitty:
            return _tap(key) if kind != 3 else None
        return KeyEvent(key=key, kind=_KINDS.get(kind, "press"))


def _numbers(field: str, count: int) -> list[int]:
    return [int(part or 0) for part in (field + ":" * count).split(":")[:count]]


def _named(code: int) -> str | None:
    if code in _BY_CODE:
        return _BY_CODE[code]
    # Modifier and media keys have private-use codes, which are not printable.
    return chr(code).lower() if code <= 0x10FFFF and chr(code).isprintable() else None


def _tap(key: str | None) -> KeyEvent | None:
    return KeyEvent(key=key) if key else None
