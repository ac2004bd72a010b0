"""Large letters, five pixels high, for headings and banners."""

from functools import lru_cache

from caverna_tui.palette import VOID, pixel
from caverna_tui.pen import Line, Pen

_ALPHABET = """
A    B    C    D    E    F    G    H    I   J    K    L    M     N     O    P    Q     R    S
.##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...# #...# .##. ###. .##.. ###. .###
#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.## ##..# #..# #..# #..#. #..# #...
#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.#.# #..# ###. #..#. ###. .##.
#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...# #..## #..# #... #.##. #.#. ...#
#..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #...# .##. #... .##.# #..# ###.

T     U    V     W     X     Y     Z    0    1   2    3    4    5    6    7    8    9    ! -   _
##### #..# #...# #...# #...# #...# #### .##. .#. ###. ###. #..# #### .##. #### .##. .##. # ... ..
..#.. #..# #...# #...# .#.#. .#.#. ...# #..# ##. ...# ...# #..# #... #... ...# #..# #..# # ... ..
..#.. #..# #...# #.#.# ..#.. ..#.. .##. #..# .#. .##. .##. #### ###. ###. ..#. .##. .### # ### ..
..#.. #..# .#.#. ##.## .#.#. ..#.. #... #..# .#. #... ...# ...# ...# #..# .#.. #..# ...# . ... ..
..#.. .##. ..#.. #...# #...# ..#.. #### .##. ### #### ###. ...# ###. .##. .#.. .##. ###. # ... ..
"""
_LETTERS = {
    letter.replace("_", " "): rows
    for table in _ALPHABET.strip().split("\n\n")
    for letter, *rows in zip(*map(str.split, table.splitlines()), strict=True)
}
_ROW_COLOURS = [pixel("yellow", 14), *[pixel("yellow")] * 2, *[pixel("orange")] * 2]


@lru_cache(32)
def large(pen: Pen, text: str, width: int, height: int) -> list[Line]:
    """As large as fits, with a margin. Nothing if it does not fit, or has other characters."""
    if not text or not set(text.upper()) <= _LETTERS.keys():
        return []
    rows = [
        f".{'.'.join(row)}." for row in zip(*map(_LETTERS.__getitem__, text.upper()), strict=True)
    ]
    blank = "." * len(rows[0])
    if pen.is_ascii:
        lines = [row.replace(".", "  ").replace("#", "##") for row in (blank, *rows, blank)]
        fits = len(lines) <= height and len(lines[0]) <= width
        return [pen.text(line, "heading") for line in lines] if fits else []
    times = min(width // len(blank), 2 * height // 7)
    pixels = [
        bytes(colour if mark == "#" else VOID for mark in row for _ in range(times))
        for row, colour in zip((blank, *rows, blank), (VOID, *_ROW_COLOURS, VOID), strict=True)
        for _ in range(times)
    ]
    return pen.pixels(pixels) if pixels else []
