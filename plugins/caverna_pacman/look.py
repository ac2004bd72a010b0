"""Pac-Man's tiles. A glyph that a `.pacmap` has too means the same there."""

from caverna import Colour, Tile

_GHOST_COLOURS: tuple[Colour, ...] = ("red", "magenta", "cyan", "orange")


def _pacman(symbol: str, *sprite: str) -> Tile:
    return Tile(meaning="you", glyph="C", symbol=symbol, sprite=sprite, colour="yellow")


def _ghost(meaning: str, glyph: str, symbol: str, face: str, colour: Colour) -> Tile:
    sprite = (f"▟{face}▙", "▛▛▜▜")
    return Tile(meaning=meaning, glyph=glyph, symbol=symbol, sprite=sprite, colour=colour)


PACMAN = _pacman("◖◗", "▟██▙", "▜██▛")
BITING = {
    "up": _pacman("◣◢", "▙  ▟", "▜██▛"),
    "down": _pacman("◤◥", "▟██▙", "▛  ▜"),
    "left": _pacman(">◗", "▀▜█▙", "▄▟█▛"),
    "right": _pacman("◖<", "▟█▛▀", "▜█▙▄"),
}
GHOSTS = tuple(
    _ghost("ghost", str(n), f"Ω{n}", f"{n}{n}", _GHOST_COLOURS[(n - 1) % 4]) for n in range(1, 10)
)
FLEEING = _ghost("edible ghost", "~", "~~", "~~", "green")
BLINKING = _ghost("edible, not long", "!", "!!", "!!", "default")
WAITING = _ghost("waiting ghost", "G", "Ωz", "zz", "grey")
EATEN = Tile(meaning="eaten ghost", glyph='"', symbol="°°", sprite=(" °° ", "    "), colour="grey")
DOT = Tile(meaning="dot", glyph=".", symbol="· ", sprite=(" ▗▖ ", "    "))
BONUS = Tile(meaning="bonus", glyph="%", symbol="()", sprite=(" ▄▄ ", " ▀▀ "), colour="yellow")
CHERRY = Tile(meaning="cherry", glyph="&", symbol="óò", sprite=(" ╱╲ ", "▐▌▐▌"), colour="red")
WALL = Tile(meaning="wall", glyph="*", symbol="▒▒", colour="blue", solid=True)
FLOOR = Tile(meaning="floor", glyph=" ")
CAUGHT = Tile(meaning="caught", glyph="X", symbol="><", sprite=("▝▖▗▘", "▗▘▝▖"), colour="yellow")

THINGS = (FLEEING, BONUS, CHERRY, DOT, BLINKING, EATEN, WAITING)
"""Most wanted first, since a legend beside a small map is cut short."""
TILES = (PACMAN, *BITING.values(), *GHOSTS, *THINGS, WALL, FLOOR, CAUGHT)
