"""The colours. A pixel is one byte: which colour, and which of sixteen shades of it."""

from collections.abc import Sequence

RGB = tuple[int, int, int]

BACKGROUND = (10, 11, 16)
COLOURS: dict[str, RGB] = {
    "ground": (104, 88, 68),
    "default": (236, 232, 222),
    "grey": (146, 148, 158),
    "red": (246, 66, 60),
    "green": (70, 214, 110),
    "yellow": (255, 214, 40),
    "blue": (78, 104, 255),
    "magenta": (246, 128, 226),
    "cyan": (58, 208, 232),
    "orange": (255, 152, 44),
    "tan": (178, 122, 66),
    "pink": (255, 198, 164),
    "plan": (130, 255, 210),  # no tile can have it, so an AI's plan is never taken for one
}
_NAMES = tuple(COLOURS)
_SHADES = 16

DARK, PLAIN, LIGHT = 7, 12, 14
"""Shades: 0 is the background, `PLAIN` the colour itself, and higher ones are nearer to white."""
VOID = 0
HATCHED = 1
"""The shade of walls on a terminal without shades, so that solid figures stand out from them."""

BRIGHTEST, UNLIT = 12, 255
"""Light runs from 0 to `BRIGHTEST`. `UNLIT` leaves a colour as it is."""
_FAR_TINT, _NEAR_TINT = (0.30, 0.35, 0.50), (1.36, 1.14, 0.84)
_LEAST_LIGHT_ON_FIGURES = 0.6


def pixel(colour: str, shade: int = PLAIN) -> int:
    return _NAMES.index(colour) * _SHADES + shade


def colour_of(pixel: int) -> str:
    return _NAMES[pixel // _SHADES]


def shade_of(pixel: int) -> int:
    return pixel % _SHADES


def rgb(pixel: int, light: int) -> RGB:
    shade, colour = shade_of(pixel), COLOURS[colour_of(pixel)]
    lit = [float(channel) for channel in colour]
    if shade > PLAIN:
        lit = _mix(colour, (255, 255, 255), (shade - PLAIN) / 5)
    if light != UNLIT:
        near = light / BRIGHTEST
        dimmed = [min(1, _LEAST_LIGHT_ON_FIGURES + 0.7 * near)] * 3
        is_scenery = colour_of(pixel) in ("ground", "grey")  # figures keep their own colour
        tint = _mix(_FAR_TINT, _NEAR_TINT, near) if is_scenery else dimmed
        lit = [min(255, channel * share) for channel, share in zip(lit, tint, strict=True)]
    red, green, blue = map(round, _mix(BACKGROUND, lit, min(1, shade / PLAIN)))
    return red, green, blue


def _mix(one: Sequence[float], other: Sequence[float], share: float) -> list[float]:
    return [a + (b - a) * share for a, b in zip(one, other, strict=True)]
