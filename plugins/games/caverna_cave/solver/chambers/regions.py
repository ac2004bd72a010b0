"""The cave without distances: chambers, and the doors of monsters between them.

Whether a cave can be won depends on nothing else, since walking costs no arrows.
"""

from heapq import heappop, heappush

from caverna import Budget
from caverna_cave.solver.board import ARROW, CELLS_PER_WORK, EXIT, MONSTER, WALL, Board

HOME, OUTSIDE = 0, 1
"""The caver's own chamber, and the one region that stands for every exit."""


class Regions:
    """A graph of numbered regions. Nothing leads back in from `OUTSIDE`.

    A chamber is a monster-free area: `objects` are its arrows and `gain` is their number, with
    the quiver counted into `HOME`. A door is one monster, or a row with no turning off it:
    `objects` are the monsters and `gain` is minus their number.
    """

    def __init__(self, board: Board, budget: Budget) -> None:
        self.gain = [board.quiver, 0]
        self.objects: list[list[int]] = [[], []]
        self.near: dict[int, set[int]] = {HOME: set(), OUTSIDE: set()}
        self._short_cuts: set[int] = set()
        """Monsters with one chamber on two sides: they open nothing, but may save a walk."""
        self._explore(board, budget)
        self._drop_dead_ends(budget)
        self._join_rows(budget)
        self.tolls_out, self._onward = self.tolls_from(OUTSIDE, budget)

    def toll(self, region: int) -> int:
        return max(0, -self.gain[region])

    def doors(self) -> list[int]:
        return [region for region in self.near if self.gain[region] < 0]

    def monsters(self) -> set[int]:
        """The cells of the monsters that may be worth an arrow."""
        return {cell for door in self.doors() for cell in self.objects[door]}

    def wall_up(self, door: int) -> set[int]:
        """Gives the monsters that this leaves of no use."""
        monsters = self.monsters()
        self._remove(door)
        self._drop_dead_ends(Budget(memory_mb=None))  # to stop half-way would leave a wreck
        return monsters - self.monsters()

    def cheapest_route(self, start: int = HOME) -> list[int]:
        """The regions after `start` on a way out past the fewest monsters."""
        route = [start]
        while route[-1] != OUTSIDE:
            route.append(self._onward[route[-1]])
        return route[1:]

    def tolls_from(self, source: int, budget: Budget) -> tuple[dict[int, int], dict[int, int]]:
        """The fewest monsters between `source` and each region, and the way back to `source`."""
        between, back = {source: 0}, {}
        queue = [(0, 0, source)]
        while queue:
            tolls, length, region = heappop(queue)
            budget.spend()
            for other in self.near[region]:
                if other not in between:
                    between[other], back[other] = tolls, region
                    heappush(queue, (tolls + self.toll(other), length + 1, other))
        return between, back

    def _explore(self, board: Board, budget: Budget) -> None:
        marks, steps = board.marks, tuple(board.steps)
        owner = [-1] * len(marks)
        seeds = [board.start]
        while seeds:
            seed = seeds.pop()
            if owner[seed] >= 0:
                continue
            region = HOME if seed == board.start else self._add()
            owner[seed] = region
            if marks[seed] == MONSTER:
                self.objects[region].append(seed)
                self.gain[region] = -1
                border = [seed + step for step in steps if marks[seed + step] != WALL]
            else:
                border = self._flood(board, seed, owner, budget)
            budget.spend(len(border))
            for cell in border:
                other = OUTSIDE if marks[cell] == EXIT else owner[cell]
                if other < 0:
                    seeds.append(cell)
                else:
                    if other in self.near[region] and other != OUTSIDE:
                        self._short_cuts.add(region if marks[seed] == MONSTER else other)
                    self.near[region].add(other)
                    self.near[other].add(region)

    def _flood(self, board: Board, seed: int, owner: list[int], budget: Budget) -> list[int]:
        """Claim the chamber round `seed`, and give the monsters and exits on its border."""
        marks, steps, region = board.marks, tuple(board.steps), owner[seed]
        border = []
        layer = [seed]
        while layer:
            budget.spend(1 + len(layer) // CELLS_PER_WORK)
            behind, layer = layer, []
            for cell in behind:
                if marks[cell] == ARROW:
                    self.objects[region].append(cell)
                    self.gain[region] += 1
                for step in steps:
                    ahead = cell + step
                    if (mark := marks[ahead]) == WALL or owner[ahead] == region:
                        continue
                    if mark in (MONSTER, EXIT):
                        border.append(ahead)
                    else:
                        owner[ahead] = region
                        layer.append(ahead)
        return border

    def _drop_dead_ends(self, budget: Budget) -> None:
        """Remove each branch without loops of which no part pays for the way in."""
        self.way_in: dict[int, int] = {}
        """For a region in a dead end, its neighbour on the only way there."""
        worth = list(self.gain)
        ways = {region: len(near) for region, near in self.near.items()}
        tips = [region for region, count in ways.items() if count == 1]
        while tips:
            budget.spend()
            tip = tips.pop()
            if tip in (HOME, OUTSIDE) or not ways[tip]:
                continue
            (stem,) = (other for other in self.near[tip] if other not in self.way_in)
            self.way_in[tip] = stem
            if worth[tip] > 0:
                worth[stem] += worth[tip]
            ways[stem] -= 1
            if ways[stem] == 1:
                tips.append(stem)
        for region, stem in reversed(self.way_in.items()):
            is_useful = worth[region] > 0 or region in self._short_cuts
            if not is_useful or stem not in self.near or stem == OUTSIDE:
                self._remove(region)

    def _join_rows(self, budget: Budget) -> None:
        """Make one door of monsters that are only any use when all of them are killed."""

        def is_passage(region: int) -> bool:
            is_plain = region > OUTSIDE and region not in self._short_cuts
            return is_plain and self.gain[region] <= 0 and len(self.near[region]) == 2

        for door in self.doors():
            budget.spend()
            while door in self.near and is_passage(door):
                part = next(filter(is_passage, self.near[door]), None)
                if part is None:
                    break
                (beyond,) = self.near[part] - {door}
                if beyond in self.near[door]:
                    self._short_cuts.add(door)
                self.gain[door] += self.gain[part]
                self.objects[door] += self.objects[part]
                self._remove(part)
                self.near[door].add(beyond)
                self.near[beyond].add(door)
        self._drop_dead_ends(budget)

    def _add(self) -> int:
        region = len(self.gain)
        self.gain.append(0)
        self.objects.append([])
        self.near[region] = set()
        return region

    def _remove(self, region: int) -> None:
        for other in self.near.pop(region):
            self.near[other].remove(region)
