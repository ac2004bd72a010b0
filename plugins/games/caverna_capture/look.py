"""Capture's tiles. A glyph that a `.layout` has too means the same there."""

from dataclasses import replace

from caverna import Colour, Tile
from caverna_capture import pictures
from caverna_capture.state import BOTS, TEAMS

_TEAM_COLOURS: tuple[Colour, ...] = ("blue", "red")
_NEXT_COLOUR: Colour = "yellow"


def _bot(bot: int, *, at_home: bool, is_next: bool) -> Tile:
    """A ghost at home and a Pac-Man abroad. The next to move has a capital letter."""
    team, letter = bot % 2, BOTS[bot].upper() if is_next else BOTS[bot]
    if at_home:
        symbol, sprite = f"Ω{letter}", (f"▟{letter}{letter}▙", "▛▛▜▜")
    elif team:
        symbol, sprite = f">{letter}", (f"▀▜{letter}▙", "▄▟█▛")
    else:
        symbol, sprite = f"{letter}<", (f"▟{letter}▛▀", "▜█▙▄")
    drawing = pictures.GUARDS[team] if at_home else pictures.RAIDER
    if bot >= len(TEAMS):  # a team's second bot is lighter, so that two side by side stay two
        drawing = drawing.replace("#", "+")
    tile = Tile(
        meaning="moves next" if is_next else f"{TEAMS[team].lower()} bot",
        glyph=letter,
        symbol=symbol,
        sprite=sprite,
        pictures=pictures.crowned(drawing) if is_next else drawing,
        colour=_NEXT_COLOUR if is_next else _TEAM_COLOURS[team],
    )
    return tile.turned("left") if team and not at_home else tile


BOT = {
    (bot, at_home, is_next): _bot(bot, at_home=at_home, is_next=is_next)
    for is_next in (False, True)
    for at_home in (True, False)
    for bot in range(len(BOTS))
}
WALLS = tuple(
    Tile(meaning="wall", glyph="#", symbol="▒▒", colour=colour, solid=True, texture="maze")
    for colour in _TEAM_COLOURS
)
FOOD = tuple(
    Tile(meaning="food", glyph=".", symbol="• ", pictures=pictures.FOOD, colour=colour)
    for colour in _TEAM_COLOURS
)
UNSEEN_FOOD = tuple(replace(tile, unseen=True) for tile in FOOD)
OLD_FOOD = Tile(meaning="soon to move", glyph=",", symbol="◦ ", pictures=pictures.OLD_FOOD)
FLOOR = Tile(meaning="floor", glyph=" ")
UNSEEN = Tile(meaning="out of sight", glyph=":", symbol="  ", colour="grey", unseen=True)

LEGEND = (
    *(
        replace(BOT[team, at_home, False], meaning=f"{name} {'at home' if at_home else 'abroad'}")
        for team, name in enumerate(TEAMS)
        for at_home in (True, False)
    ),
    *(replace(FOOD[team], meaning=f"{name}'s food") for team, name in enumerate(TEAMS)),
    OLD_FOOD,
)
TILES = (*BOT.values(), *FOOD, *UNSEEN_FOOD, OLD_FOOD, *WALLS, FLOOR, UNSEEN)
