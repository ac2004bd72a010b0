"""The cave's tiles. Agents and Gymnasium go by glyphs, so a new look must reuse one from here."""

from dataclasses import replace

from caverna import Tile
from caverna_cave import pictures
from caverna_cave.state import ARROW, EXIT, FLOOR, MONSTER, WALL
from caverna_cave.window import CAVER, UNSEEN

_MONSTER = Tile(
    meaning="monster",
    glyph=MONSTER,
    symbol="òó",
    sprite=("▚òó▞", "▐VV▌"),
    pictures=pictures.MONSTER,
    colour="red",
)
LEGEND = (
    Tile(
        meaning="you",
        glyph=CAVER,
        symbol="@ ",
        sprite=(" @  ", "/█\\ "),
        pictures=pictures.CAVER,
        colour="cyan",
    ),
    Tile(
        meaning="exit",
        glyph=EXIT,
        symbol="[]",
        sprite=("▛▀▀▜", "EXIT"),
        pictures=pictures.EXIT,
        colour="green",
    ),
    _MONSTER,
    Tile(
        meaning="arrow",
        glyph=ARROW,
        symbol="»>",
        sprite=("    ", "»──>"),
        pictures=pictures.ARROW,
        colour="yellow",
    ),
    Tile(meaning="wall", glyph=WALL, symbol="██", colour="grey", solid=True, texture="rock"),
    Tile(
        meaning="out of sight",
        glyph=UNSEEN,
        symbol="· ",
        sprite=("·   ", "  · "),
        pictures=pictures.UNSEEN,
        colour="grey",
        unseen=True,
    ),
)
TILE_BY_GLYPH = {tile.glyph: tile for tile in (*LEGEND, Tile(meaning="floor", glyph=FLOOR))}

_RIGHT = Tile(
    meaning="flying arrow",
    glyph="-",
    symbol="─>",
    sprite=("    ", "»──>"),
    pictures=pictures.FLYING_RIGHT,
    colour="yellow",
)
_UPRIGHT = replace(_RIGHT, glyph="|")
FLYING = {
    "right": _RIGHT,
    "left": replace(_RIGHT.turned("left"), symbol="<─", sprite=("    ", "<──«")),
    "up": replace(_UPRIGHT.turned("up"), symbol="↑ ", sprite=(" ^  ", " │  ")),
    "down": replace(_UPRIGHT.turned("down"), symbol="↓ ", sprite=(" │  ", " v  ")),
}
IMPACT = Tile(
    meaning="hit",
    glyph="*",
    symbol="><",
    sprite=("\\▚▞/", "/▞▚\\"),
    pictures=pictures.SPARKS,
    colour="orange",
)
SLAIN = replace(
    IMPACT, symbol="xx", sprite=("\\  /", "▄xx▄"), pictures=pictures.SLAIN, colour="red"
)
POUNCING = replace(_MONSTER, symbol="ÒÓ", sprite=("▛VV▜", "▙ΛΛ▟"), pictures=pictures.POUNCING)
FEEDING = replace(_MONSTER, sprite=("▚òó▞", "▐@V▌"), pictures=pictures.FEEDING)

TILES = (*TILE_BY_GLYPH.values(), *FLYING.values(), IMPACT, SLAIN, POUNCING, FEEDING)
