"""Winding passages one cell wide, with a few loops."""

from caverna_generate.cave.rock import FLOOR, WALL, Doorway, Rock
from caverna_generate.dice import Dice

_DOORWAY_CHANCE = 0.13
_LOOP_CHANCE = 0.06


def dig_maze(rock: Rock, dice: Dice) -> list[Doorway]:
    """Grow a tree of passages over a lattice of junctions."""
    columns, rows = _lanes(rock.width, dice), _lanes(rock.height, dice)
    doorways = []
    branching = dice.pick((0.0, 0.1, 0.3))  # from long corridors to many short ones

    def spot(junction: tuple[int, int]) -> int:
        return rock.spot(columns[junction[0]], rows[junction[1]])

    def join(here: tuple[int, int], there: tuple[int, int]) -> None:
        step = rock.spot(there[0] - here[0], there[1] - here[1])
        first = spot(here) + step
        if rock.marks[first] == WALL and dice.chance(_DOORWAY_CHANCE):
            doorways.append((first, first + step))
        for between in range(first, spot(there) + step, step):
            rock.marks[between] = FLOOR

    growing = [(dice.between(0, len(columns) - 1), dice.between(0, len(rows) - 1))]
    rock.marks[spot(growing[0])] = FLOOR
    while growing:
        here = x, y = dice.take(growing) if dice.chance(branching) else growing.pop()
        around = [
            (column, row)
            for column, row in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y))
            if 0 <= column < len(columns) and 0 <= row < len(rows)
        ]
        if fresh := [junction for junction in around if rock.marks[spot(junction)] == WALL]:
            there = dice.pick(fresh)
            join(here, there)
            growing += (here, there)
        elif dice.chance(_LOOP_CHANCE):
            join(here, dice.pick(around))
    return doorways


def _lanes(side: int, dice: Dice) -> list[int]:
    """Every second cell of a side. If its length is even, one wall is two cells thick."""
    lanes = list(range(1, side - 1, 2))
    if side % 2 == 0:
        thick = dice.between(1, len(lanes) - 1)
        lanes[thick:] = [lane + 1 for lane in lanes[thick:]]
    return lanes
