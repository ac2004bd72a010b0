"""Turns what a terminal sends into keys: the classic sequences and the kitty keyboard protocol."""

import re
from typing import Literal

from caverna import KeyEvent

_TOKEN = re.compile(
    r"\x1b\[(\[[A-E]|[0-9]+\$)"  # the Linux console's F1 to F5; rxvt's shifted Home and the like
    r"|(?P<unfinished>\x1b(\[\[|\[[ -?]*|O[0-9;]*)?\Z)"
    r"|\x1b\[(?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])"
    r"|\x1bO[0-9;]*(?P<application>[@-~])"
    r"|(?P<character>.)",
    re.DOTALL,
)
_BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_TILDE = {1: "home", 7: "home", 4: "end", 8: "end", 5: "pageup", 6: "pagedown"}
_CONTROLS = {3: "ctrl-c", 26: "ctrl-z", 9: "tab", 10: "enter", 13: "enter", 27: "escape"}
_BLANKS = {8: "backspace", 127: "backspace", 32: "space"}
_BY_APPLICATION = _BY_FINAL | {"M": "enter"}
_KEYPAD_KEYS = [*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down"]
_KEYPAD = dict(enumerate([*_KEYPAD_KEYS, "pageup", "pagedown", "home", "end"], start=57399))
_BY_CODE = _CONTROLS | _BLANKS | _KEYPAD

_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_XTERM_OTHER_KEY = re.compile(r"27;([0-9]+);([0-9]+)")
_REPORTS_RELEASES = 2
_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128
Kind = Literal["press", "repeat", "release"]
_KINDS: dict[int, Kind] = {1: "press", 2: "repeat", 3: "release"}


class KeyParser:
    def __init__(self) -> None:
        self.speaks_kitty = False
        """The terminal has answered the protocol's query."""
        self.identifications = 0
        """Answers to "what are you?", which every terminal gives, and gives in order."""
        self.in_paste = False
        """What comes is pasted text, and no key."""
        self._reports_releases = False
        self._unfinished = ""

    @property
    def holds_escape(self) -> bool:
        """Only a pause tells the Escape key from the start of a sequence."""
        return self._unfinished == "\x1b" and not self.in_paste

    def flush(self) -> list[KeyEvent]:
        self._unfinished = ""
        return [KeyEvent(key="escape")]

    def feed(self, text: str) -> list[KeyEvent]:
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
                events.append(_tap(_named(ord(token[0]))))
        return [event for event in events if event is not None]

    def _sequence(self, parameters: str, final: str) -> KeyEvent | None:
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
        # A repeat or a release is proof, whatever the terminal said of its flags.
        self._reports_releases |= self.speaks_kitty and kind != "press"
        if key is None or (kind == "release" and not self._reports_releases):
            return None
        return KeyEvent(key=key, kind=kind if self._reports_releases else "tap", typed=typed)

    def _take_answer(self, parameters: str, final: str) -> None:
        self.identifications += final == "c"
        if final == "u" and re.fullmatch(r"[0-9]{0,7}", parameters):
            self.speaks_kitty = True
            self._reports_releases = bool(int(parameters or 0) & _REPORTS_RELEASES)


def _key(parameters: str, final: str) -> tuple[str | None, str]:
    """The key, and what it types if that is another character."""
    code, shifted, base = _numbers(parameters.partition(";")[0], 3)
    modifiers, kind = _state(parameters)
    if final != "u":
        return _BY_TILDE.get(code) if final == "~" else _BY_FINAL.get(final), ""
    if modifiers & ~_SHIFT and kind != "release":
        letters = {ord("c"): "ctrl-c", ord("z"): "ctrl-z"} if modifiers & _CTRL else {}
        return letters.get(code if code < 128 else base), ""
    key = _named(shifted if modifiers & _SHIFT and shifted else code)
    # On a Cyrillic or Greek layout, the Latin key in the same place is the one that is meant.
    if key and not key.isascii() and (latin := _named(base)) and latin.isalnum():
        return latin, key
    return key, ""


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
