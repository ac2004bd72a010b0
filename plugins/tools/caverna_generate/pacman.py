"""Pac-Man mazes: mirrored, free of dead ends, with tunnels and a ghost house in the middle."""

from itertools import pairwise

from caverna import Cell
from caverna_generate.dice import Dice
from caverna_generate.generator import MapGenerator, MapRequest

WALL, FLOOR, DOT, BONUS, PACMAN, GHOST = "* .%CG"

_HOUSE_SPAN = 5
"""From the lane above the house to the lane below: a wall, two rows inside, and a wall."""
_SHORTCUT_CHANCE = 0.2
_ROWS_FOR_ANOTHER_TUNNEL = 25
_JUNCTIONS_FOR_ANOTHER_BONUS = 60

Link = tuple[Cell, Cell]


class PacManGenerator(MapGenerator):
    name = "pacman"
    styles = ("labyrinth",)
    smallest = (13, 12)
    default_size = (27, 19)

    def draw(self, request: MapRequest) -> list[str]:
        return _Labyrinth(request.width, request.height, Dice(request.rng)).draw()


class _Labyrinth:
    """Plans the left half as junctions on a lattice, and paints every cell on both sides."""

    def __init__(self, width: int, height: int, dice: Dice) -> None:
        self._width, self._dice = width, dice
        self._grid = [[WALL] * width for _ in range(height)]
        # The lanes that ring the ghost house.
        self._left = (width - 7) // 2
        self._top = max(3, (height - _HOUSE_SPAN - 1) // 2 - dice.between(0, 1))
        self._bottom = self._top + _HOUSE_SPAN
        self._columns = [*self._lanes(1, self._left), self._left + 2]
        self._rows = self._lanes(1, self._top) + self._lanes(self._bottom, height - 2)
        self._start_row = self._rows[self._rows.index(self._bottom) + 1]

    def draw(self) -> list[str]:
        ring = self._ring()
        for link in self._choose_links([*ring, self._crossing(self._start_row)]):
            self._paint(*link, DOT)
        for link in ring:
            self._paint(*link, FLOOR)
        self._open_tunnels()
        self._place_bonuses()
        middle = self._width // 2
        self._paint((middle, self._top), (middle, self._top + 1), FLOOR)
        self._paint((self._left + 2, self._top + 2), (middle, self._top + 3), FLOOR)
        self._grid[self._top + 2][middle] = GHOST
        self._paint((middle, self._start_row), (middle, self._start_row), FLOOR)
        self._grid[self._start_row][middle] = PACMAN
        return ["".join(row) for row in self._grid]

    def _lanes(self, first: int, last: int) -> list[int]:
        """Lanes from `first` to `last` with one to three cells of wall between them."""
        lanes = [first]
        while left := last - lanes[-1]:
            gaps = [gap for gap in (2, 3, 3, 4) if gap == left or gap <= left - 2]
            lanes.append(lanes[-1] + self._dice.pick(gaps))
        return lanes

    def _crossing(self, y: int) -> Link:
        """The link from the innermost column to its mirror image."""
        x = self._columns[-1]
        return (x, y), (self._width - 1 - x, y)

    def _ring(self) -> list[Link]:
        left, inner, ends = self._left, self._columns[-1], (self._top, self._bottom)
        sides = [((left, y), (inner, y)) for y in ends] + [self._crossing(y) for y in ends]
        return [*sides, ((left, self._top), (left, self._bottom))]

    def _choose_links(self, fixed: list[Link]) -> list[Link]:
        """A random spanning tree, a few shortcuts, then a second way out of each dead end."""
        columns, rows, dice = self._columns, self._rows, self._dice
        links = [((x, y), (next_x, y)) for y in rows for x, next_x in pairwise(columns)]
        links += [((x, y), (x, next_y)) for x in columns for y, next_y in pairwise(rows)]
        links.remove(((columns[-1], self._top), (columns[-1], self._bottom)))  # the house
        links += [self._crossing(y) for y in rows]
        leaders = {(x, y): (x, y) for x in columns for y in rows}
        ways_out = dict.fromkeys(leaders, 0)
        chosen, spare = [], []

        def leader(junction: Cell) -> Cell:
            while leaders[junction] != junction:
                leaders[junction] = leaders[leaders[junction]]  # shortens later look-ups
                junction = leaders[junction]
            return junction

        def choose(link: Link) -> None:
            chosen.append(link)
            ends = [end for end in link if end in leaders]
            leaders[leader(ends[0])] = leader(ends[-1])
            for end in ends:
                ways_out[end] += 1

        for link in fixed:
            choose(link)
        for link in dice.shuffled([link for link in links if link not in fixed]):
            joins_parts = link[1] in leaders and leader(link[0]) != leader(link[1])
            if joins_parts or dice.chance(_SHORTCUT_CHANCE):
                choose(link)
            else:
                spare.append(link)
        for link in spare:
            if any(ways_out.get(end) == 1 for end in link):
                choose(link)
        return chosen

    def _open_tunnels(self) -> None:
        count = 1 + len(self._grid) // _ROWS_FOR_ANOTHER_TUNNEL
        for y in self._dice.shuffled(self._rows[1:-1])[:count]:
            self._paint((0, y), (0, y), FLOOR)

    def _place_bonuses(self) -> None:
        """One near each corner, and more in a large maze."""
        dice, rows = self._dice, self._rows
        junctions = [(x, y) for x in self._columns[:-2] for y in rows]
        extras = dice.shuffled(junctions)[: len(junctions) // _JUNCTIONS_FOR_ANOTHER_BONUS]
        for cell in [(1, dice.pick(rows[:2])), (1, dice.pick(rows[-2:])), *extras]:
            self._paint(cell, cell, BONUS)

    def _paint(self, corner: Cell, opposite: Cell, mark: str) -> None:
        for y in range(corner[1], opposite[1] + 1):
            for x in range(corner[0], opposite[0] + 1):
                self._grid[y][x] = self._grid[y][self._width - 1 - x] = mark
