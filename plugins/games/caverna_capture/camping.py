"""The rule against camping: food that a team guards for too long moves elsewhere in its half."""

from collections.abc import Sequence
from math import comb
from random import Random

from caverna import Cell
from caverna_capture.board import CAMPING_DISTANCE, Board, within
from caverna_capture.state import Ages, CaptureState

MAX_AGE = 30


def aged(board: Board, state: CaptureState) -> tuple[Ages, list[Cell]]:
    """The ages of the moving team's food as its move begins, and the food that is now too old."""
    moves, bots, food, _, all_ages = state
    team = moves & 1
    ours, guarded_from = food[team], board.guarded[team]
    guarded = ours & guarded_from[bots[team]] | ours & guarded_from[bots[team + 2]]
    if not guarded:
        return (), []
    before = dict(all_ages[team])
    ages, expired = [], []
    for cell in sorted(guarded):
        age = before.get(cell, 0) + 1
        ages.append((cell, age))
        if age > MAX_AGE:
            expired.append(cell)
    return tuple(ages), expired


def free_cells(board: Board, state: CaptureState) -> list[Cell]:
    """Where the moving team's old food may go."""
    team, bots = state.moves & 1, state.bots
    taken = state.food[team].union(bots, *(within(bot, CAMPING_DISTANCE) for bot in bots[team::2]))
    return [cell for cell in board.food_places[team] if cell not in taken]


def draw(cells: list[Cell], count: int, rng: Random) -> tuple[Cell, ...]:
    """`count` of the cells, or all if there are fewer. Every choice is equally likely."""
    drawn = [cells.pop(int(rng.random() * len(cells))) for _ in range(min(count, len(cells)))]
    return tuple(sorted(drawn))


def nth_choice(cells: Sequence[Cell], count: int, index: int) -> tuple[Cell, ...]:
    """What `itertools.combinations(cells, count)` gives at that index."""
    chosen: list[Cell] = []
    for place, cell in enumerate(cells):
        if len(chosen) == count:
            break
        with_it = comb(len(cells) - place - 1, count - len(chosen) - 1)
        if index < with_it:
            chosen.append(cell)
        else:
            index -= with_it
    return tuple(chosen)
