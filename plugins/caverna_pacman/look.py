"""Pac-Man's tiles. A glyph that a `.pacmap` has too means the same there."""

from caverna import Colour, Tile

_GHOST_COLOURS: tuple[Colour, ...] = ("red", "magenta", "cyan", "orange")

PACMAN = Tile(meaning="you", glyph="C", symbol="◖◗", colour="yellow")
GHOSTS = tuple(
    Tile(meaning=f"ghost {n}", glyph=str(n), symbol=f"Ω{n}", colour=_GHOST_COLOURS[(n - 1) % 4])
    for n in range(1, 10)
)
FLEEING = Tile(meaning="edible ghost", glyph="~", symbol="~~", colour="green")
BLINKING = Tile(meaning="edible, not long", glyph="!", symbol="!!")
EATEN = Tile(meaning="eaten ghost", glyph='"', symbol="°°", colour="grey")
WAITING = Tile(meaning="waiting ghost", glyph="G", symbol="Ωz", colour="grey")
DOT = Tile(meaning="dot", glyph=".", symbol="· ")
BONUS = Tile(meaning="bonus", glyph="%", symbol="()", colour="yellow")
CHERRY = Tile(meaning="cherry", glyph="&", symbol="óò", colour="red")
WALL = Tile(meaning="wall", glyph="*", symbol="██", colour="blue", solid=True)
FLOOR = Tile(meaning="floor", glyph=" ")
CAUGHT = Tile(meaning="caught", glyph="X", symbol="><", colour="yellow")

TILES = (
    PACMAN,
    *GHOSTS,
    FLEEING,
    BLINKING,
    EATEN,
    WAITING,
    DOT,
    BONUS,
    CHERRY,
    WALL,
    FLOOR,
    CAUGHT,
)
TILE_BY_GLYPH = {tile.glyph: tile for tile in TILES}
