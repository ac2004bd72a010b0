"""Pac-Man's tiles. A glyph that a `.pacmap` has too means the same there.

Agents and Gymnasium go by glyphs, so a new look must reuse one that is here.
"""

from dataclasses import replace

from caverna import DIRECTIONS, Colour, Tile
from caverna_pacman import pictures

_GHOST_COLOURS: tuple[Colour, ...] = ("red", "magenta", "cyan", "orange")
_WALL_COLOURS: tuple[Colour, ...] = ("blue", "grey")


def _tile(meaning: str, glyph: str, symbol: str, sprite: str, drawn: str, colour: Colour) -> Tile:
    rows = (sprite[:4], sprite[5:])
    return Tile(
        meaning=meaning, glyph=glyph, symbol=symbol, sprite=rows, pictures=drawn, colour=colour
    )


def _ghost(number: int, heading: str) -> Tile:
    drawn = pictures.GHOST.get(heading, pictures.GHOST[""])
    colour = _GHOST_COLOURS[(number - 1) % len(_GHOST_COLOURS)]
    return _tile("ghost", str(number), f"Ω{number}", f"▟{number}{number}▙/▛▛▜▜", drawn, colour)


PACMAN = _tile("you", "C", "◖◗", "▟██▙/▜██▛", pictures.CLOSED, "yellow")
BITING = {
    "up": _tile("you", "C", "◣◢", "▙  ▟/▜██▛", pictures.BITING, "yellow").turned("up"),
    "down": _tile("you", "C", "◤◥", "▟██▙/▛  ▜", pictures.BITING, "yellow").turned("down"),
    "left": _tile("you", "C", ">◗", "▀▜█▙/▄▟█▛", pictures.BITING, "yellow").turned("left"),
    "right": _tile("you", "C", "◖<", "▟█▛▀/▜█▙▄", pictures.BITING, "yellow"),
}
GHOSTS = tuple({way: _ghost(n, way) for way in ("", *DIRECTIONS)} for n in range(1, 10))
"""By number, then by heading."""
FLEEING = _tile("edible ghost", "~", "~~", "▟~~▙/▛▛▜▜", pictures.EDIBLE, "green")
BLINKING = _tile("edible, not long", "!", "!!", "▟!!▙/▛▛▜▜", pictures.BLINKING, "default")
WAITING = _tile("waiting ghost", "G", "Ωz", "▟zz▙/▛▛▜▜", pictures.ASLEEP, "default")
EATEN = _tile("eaten ghost", '"', "°°", " °° /    ", pictures.EYES, "default")
DOT = _tile("dot", ".", "· ", " ▗▖ /    ", pictures.DOT, "default")
BONUS = _tile("bonus", "%", "● ", " ▄▄ / ▀▀ ", pictures.BONUS, "yellow")
CHERRY = _tile("cherry", "&", "óò", " ╱╲ /▐▌▐▌", pictures.CHERRY, "red")
CAUGHT = _tile("caught", "X", "><", "▝▖▗▘/▗▘▝▖", pictures.BURST, "yellow")
SHRINKING = _tile("caught", "X", "▄▄", "    /▜██▛", pictures.SHRINKING, "yellow")
FLOOR = Tile(meaning="floor", glyph=" ")
FLASHING_WALL = Tile(meaning="wall", glyph="*", symbol="▒▒", solid=True, texture="maze")
WALLS = tuple(replace(FLASHING_WALL, colour=colour) for colour in _WALL_COLOURS)
"""The campaign's mazes take turns with them. No ghost has one of these colours."""

THINGS = (FLEEING, BONUS, CHERRY, DOT, BLINKING, EATEN, WAITING)
"""Most wanted first, since a legend beside a small map is cut short."""
TILES = (
    PACMAN,
    *BITING.values(),
    *(tile for ghost in GHOSTS for tile in ghost.values()),
    *THINGS,
    *WALLS,
    FLASHING_WALL,
    FLOOR,
    CAUGHT,
    SHRINKING,
)
