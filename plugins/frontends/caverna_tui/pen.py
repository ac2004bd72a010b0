"""Turns text and pixels into character cells, with as many colours as the terminal has."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import repeat

from wcwidth import iter_graphemes, width

from caverna import Theme
from caverna_tui import palette
from caverna_tui.palette import BRIGHTEST, HATCHED, UNLIT, VOID, colour_of, pixel, shade_of

Char = tuple[str, str, str]
"""What one column holds, and the SGR codes of its foreground and background. The column after a
wide character holds the empty string."""
Line = list[Char]

_BAR = pixel("grey", 2)
_ROLES = {  # foreground, background, bold
    "plain": (pixel("default", 11), VOID, False),
    "strong": (pixel("default"), VOID, True),
    "label": (pixel("grey"), VOID, False),
    "rule": (pixel("grey", 5), VOID, False),
    "key": (pixel("cyan"), VOID, True),
    "heading": (pixel("orange", 13), VOID, True),
    "note": (pixel("yellow", 14), VOID, False),
    "good": (pixel("green"), VOID, True),
    "bar": (pixel("default"), _BAR, True),
    "inverse": (VOID, pixel("orange", 13), True),
}
_BASIC = {"grey": 90, "red": 91, "green": 32, "yellow": 93, "blue": 94, "magenta": 95, "cyan": 36}
_BASIC |= {"orange": 33, "tan": 33, "plan": 92}
_CUBE = (0, 95, 135, 175, 215, 255)
_AS_GREY = {"ground": 0.68, "grey": 1.25, "default": 1}
"""When both are grey, ground is made darker and rock lighter, so that they still differ."""
_LEAST_INK = 8


class Pen:
    def __init__(self, theme: Theme, colour_bits: int) -> None:
        self.theme = theme
        self.is_ascii = theme == "ascii"
        self.has_shades = colour_bits >= 8
        """Without shades it keeps the terminal's background, and a pixel is only on or off."""
        self._bits = colour_bits
        self._codes = cache(self._find_codes)
        self._pair = cache(self._draw_pair)
        self._half_blocks = lru_cache(1024)(self._draw_half_blocks)
        self.write = lru_cache(4096)(self._write)

    def text(self, text: str, role: str = "plain") -> Line:
        return list(self.write(text, *_ROLES[role]))

    def space(self, columns: int) -> Line:
        return self.text(" ") * columns

    def either(self, unicode: str, ascii: str) -> str:
        return ascii if self.is_ascii else unicode

    def pixels(self, rows: list[bytes], light: Iterable[bytes | None] = repeat(None)) -> list[Line]:
        """Two rows of pixels make a line. The lines are shared: copy one before changing it."""
        lower = [*rows[1::2], bytes(len(rows[0]))]
        return list(map(self._half_blocks, rows[::2], lower, light))

    def _write(self, text: str, ink: int, paper: int, bold: bool, light: int = UNLIT) -> Line:
        codes = self._codes(ink, paper, bold, light)
        line: Line = []
        for character in text if text.isascii() else iter_graphemes(text):
            if columns := width(character):
                line += [(character, *codes), *[("", *codes)] * (columns - 1)]
        return line

    def _draw_half_blocks(self, upper: bytes, lower: bytes, light: bytes | None) -> Line:
        return list(map(self._pair, upper, lower, light or repeat(UNLIT)))

    def _draw_pair(self, upper: int, lower: int, light: int) -> Char:
        """The character shows the shape, so a screen copied without its colours still reads."""
        weights = _weight(upper), _weight(lower)
        strong, weak = (upper, lower) if weights[0] >= weights[1] else (lower, upper)
        half = "▀" if strong == upper else "▄"
        if self.is_ascii:
            character, weak = " ", strong if self.has_shades else VOID
        elif self.has_shades:
            character = half if upper != lower else "█" if weights[0] else " "
        elif max(weights) >= _LEAST_INK:
            character, weak = "█" if min(weights) >= _LEAST_INK else half, VOID
        else:
            hatching = "▒" if light > BRIGHTEST // 3 else "░"
            character, weak = hatching if HATCHED in weights else " ", VOID
        return character, *self._codes(strong, weak, False, light)

    def _find_codes(self, ink: int, paper: int, bold: bool, light: int) -> tuple[str, str]:
        weight = "1" if bold else "22"
        if self.has_shades:
            return f"{weight};38;{self._colour(ink, light)}", f"48;{self._colour(paper, light)}"
        inverse = ink == VOID and paper != VOID
        basic = _BASIC.get(colour_of(paper if inverse else ink), 39) if self._bits > 1 else 39
        return f"{weight};{basic}", "7" if inverse else "27"

    def _colour(self, pixel: int, light: int) -> str:
        red, green, blue = colour = palette.rgb(pixel, light)
        if self._bits > 8:
            return f"2;{red};{green};{blue}"
        # The 256 colours have no dull brown, and grey looks better than the nearest ones.
        if colour_of(pixel) in _AS_GREY or max(colour) < 60:
            grey = sum(colour) / 3 * _AS_GREY.get(colour_of(pixel), 1)
            return f"5;{232 + min(23, max(0, round((grey - 8) / 10)))}"
        red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - c)) for c in colour)
        return f"5;{16 + 36 * red + 6 * green + blue}"


def _weight(pixel: int) -> int:
    return 0 if colour_of(pixel) == "ground" else shade_of(pixel)
