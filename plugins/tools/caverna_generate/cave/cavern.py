"""Ragged hollows joined by crooked tunnels."""

from caverna import DIRECTIONS, Cell
from caverna_generate.cave.plots import Plot, divide
from caverna_generate.cave.rock import FLOOR, Doorway, Rock
from caverna_generate.dice import Dice


def dig_cavern(rock: Rock, dice: Dice) -> list[Doorway]:
    plots, doorways = divide(rock, dice, least=4, most=11)
    for plot in plots:
        middle = plot.xs[len(plot.xs) // 2], plot.ys[len(plot.ys) // 2]
        _erode(rock, dice, plot, middle)
        for entrance in plot.entrances:
            _tunnel(rock, dice, entrance, middle)
    return doorways


def _erode(rock: Rock, dice: Dice, plot: Plot, middle: Cell) -> None:
    """Wear the rock away from the middle. Rock that is open on more sides goes sooner."""
    exposed = [middle]
    left = len(plot.xs) * len(plot.ys) * dice.between(50, 75) // 100
    while left:
        x, y = dice.take(exposed)
        if x in plot.xs and y in plot.ys and rock.marks[rock.spot(x, y)] != FLOOR:
            rock.dig(x, y)
            exposed += [(x + dx, y + dy) for dx, dy in DIRECTIONS.values()]
            left -= 1


def _tunnel(rock: Rock, dice: Dice, start: Cell, goal: Cell) -> None:
    x, y = start
    while (x, y) != goal:
        rock.dig(x, y)
        across, down = goal[0] - x, goal[1] - y
        if dice.between(1, abs(across) + abs(down)) <= abs(across):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
