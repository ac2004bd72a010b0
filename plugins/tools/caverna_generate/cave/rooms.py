"""Rectangular rooms, wall to wall, some with pillars."""

from caverna_generate.cave.plots import Plot, divide
from caverna_generate.cave.rock import WALL, Doorway, Rock
from caverna_generate.dice import Dice

_PILLARED_CHANCE = 0.4


def dig_rooms(rock: Rock, dice: Dice) -> list[Doorway]:
    plots, doorways = divide(rock, dice, least=3, most=9)
    for plot in plots:
        for y in plot.ys:
            for x in plot.xs:
                rock.dig(x, y)
        if dice.chance(_PILLARED_CHANCE):
            _raise_pillars(rock, plot)
    return doorways


def _raise_pillars(rock: Rock, plot: Plot) -> None:
    """They stand clear of the walls and of each other, so they cut nothing off."""
    for y in _evenly(plot.ys):
        for x in _evenly(plot.xs):
            rock.marks[rock.spot(x, y)] = WALL


def _evenly(side: range) -> range:
    return side[1 : -1 : 2 if len(side) % 2 else max(3, len(side) - 3)]
