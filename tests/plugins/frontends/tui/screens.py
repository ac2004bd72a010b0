"""What the full screen shows, without a terminal."""

from functools import cache

from caverna_tui.layout import compose
from caverna_tui.pen import Pen

SIZES = [(80, 24), (120, 40), (200, 60)]
pen = cache(Pen)


def lines(scene, size=(80, 24), theme="unicode", bits=24):
    return compose(pen(theme, bits), scene, *size)


def text(scene, size=(80, 24), theme="unicode", bits=24):
    return "\n".join("".join(char[0] for char in line) for line in lines(scene, size, theme, bits))
