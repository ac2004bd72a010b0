"""Keys from a file or a pipe: `right*3 space+up wait:0.5 q`."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from caverna import NAMED_KEYS, Clock, InputError, InputSource, KeyEvent, read_text

_SECONDS_A_KEY = 0.125
_WORD = re.compile(r"(?P<what>.+?)(\*(?P<times>[0-9]{1,6}))?")
_WAIT = re.compile(r"wait:([0-9]{1,6}(?:[.,][0-9]+)?)")
_CHORD = re.compile(r"(.+?)\+(.+)")

Beat = tuple[Sequence[KeyEvent], float]
"""Keys, and the seconds to wait after them."""


class Script(InputSource):
    name = "script"
    summary = "Keys by name, from standard input or script:FILE"

    def __init__(self, *, clock: Clock, argument: str = "") -> None:
        super().__init__(clock=clock, argument=argument)
        self._due = 0.0
        self._beats: Iterator[Beat]
        if not argument:
            # A line at a time, so that another program can answer what it sees.
            piped = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
            self._beats = _beats(piped, "<stdin>")
        elif argument == os.devnull:
            self._beats = iter(())
        else:
            text = read_text(Path(argument), max_bytes=1_000_000, limit="a script may hold 1 MB")
            for _ in _beats(text.splitlines(), argument):
                pass  # find every fault before play starts
            self._beats = _beats(text.splitlines(), argument)

    def read(self, timeout: float) -> Sequence[KeyEvent]:
        wait = self._due - self.clock.now()
        # If a key and the game's next tick are due at the same time, the tick comes first.
        if wait >= timeout:
            self.clock.sleep(timeout)
            return ()
        self.clock.sleep(wait)
        beat = next(self._beats, None)
        if beat is None:
            raise EOFError
        events, seconds = beat
        self._due = self.clock.now() + seconds
        return events


def _beats(lines: Iterable[str], source: str) -> Iterator[Beat]:
    for number, line in enumerate(lines, start=1):
        for found in re.finditer(r"\S+", line.partition("#")[0]):
            word = _WORD.fullmatch(found[0].lower())
            assert word is not None
            beat = _beat(word["what"])
            if beat is None:
                cause = (
                    f"'{found[0]}' is no key. Write one character, a name "
                    f"({', '.join(sorted(NAMED_KEYS))}), HELD+KEY, KEY*TIMES or wait:SECONDS."
                )
                raise InputError(cause, source, number, found.start() + 1)
            for _ in range(int(word["times"] or 1)):
                yield beat


def _beat(word: str) -> Beat | None:
    if _is_key(word):
        return [KeyEvent(key=word)], _SECONDS_A_KEY
    if wait := _WAIT.fullmatch(word):
        return [], float(wait[1].replace(",", "."))
    if (chord := _CHORD.fullmatch(word)) and all(map(_is_key, chord.groups())):
        presses = [KeyEvent(key=key, kind="press") for key in chord.groups()]
        releases = [KeyEvent(key=key, kind="release") for key in reversed(chord.groups())]
        return presses + releases, _SECONDS_A_KEY
    return None


def _is_key(word: str) -> bool:
    return len(word) == 1 or word in NAMED_KEYS
