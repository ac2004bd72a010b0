"""Breadth-first walks that cost only as much as the ground that they cover."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from caverna import Budget, Cell

Exits = Callable[[Cell], Mapping[str, Cell]]
Ring = dict[Cell, Cell]
"""The cells at one distance, each with a neighbour that is one step nearer."""


def rings(exits: Exits, sources: Iterable[Cell]) -> Iterator[Ring]:
    """The cells at distance 0, 1, 2 and so on. Only the last two rings are kept."""
    inner: Ring = {}
    ring = {cell: cell for cell in sources}
    while ring:
        yield ring
        outer = {
            near: cell
            for cell in ring
            for near in exits(cell).values()
            if near not in inner and near not in ring
        }
        inner, ring = ring, outer


def nearest_first(exits: Exits, stops: Sequence[Cell], budget: Budget) -> list[Cell]:
    """The stops in the order of always walking on to the nearest, from the first."""
    order, left = [stops[0]], set(stops[1:])

    def company(cell: Cell) -> int:
        return sum(near in left for near in exits(cell).values())

    while left:
        for ring in rings(exits, order[-1:]):
            budget.spend(len(ring))
            if found := [cell for cell in ring if cell in left]:
                # Take the dot with the fewest neighbours first, which leaves the fewest to come
                # back for.
                order.append(min(found, key=company))
                left.remove(order[-1])
                break
    return order


def branch_by_branch(exits: Exits, stops: Sequence[Cell], budget: Budget) -> list[Cell]:
    """The stops from the first, with the longest branch left for last: the best without loops."""
    parents: Ring = {}
    for ring in rings(exits, stops[:1]):
        budget.spend(len(ring))
        parents |= ring
    del parents[stops[0]]
    reach = dict.fromkeys(stops, 0)  # the steps from a cell to the farthest stop beyond it
    branches: dict[Cell, list[Cell]] = {}
    for cell, parent in reversed(parents.items()):
        if cell in reach:
            reach[parent] = max(reach.get(parent, 0), reach[cell] + 1)
            branches.setdefault(parent, []).append(cell)
    order, unvisited, wanted = [], [stops[0]], set(stops)
    while unvisited:
        budget.spend()
        order.append(unvisited.pop())
        unvisited += sorted(branches.get(order[-1], ()), key=reach.__getitem__, reverse=True)
    return [cell for cell in order if cell in wanted]


def moves_through(exits: Exits, order: Sequence[Cell], budget: Budget) -> Iterator[str]:
    """The moves from the first cell through the rest, not going back for any passed on the way."""
    here, passed = order[0], {order[0]}
    for stop in order:
        if stop not in passed:
            for cell in _path(exits, here, stop, budget):
                yield next(way for way, near in exits(here).items() if near == cell)
                passed.add(here := cell)


def _path(exits: Exits, start: Cell, goal: Cell, budget: Budget) -> list[Cell]:
    """The cells after `start` on a shortest walk."""
    nearer: Ring = {}
    for ring in rings(exits, [goal]):
        budget.spend(len(ring))
        nearer |= ring
        if start in ring:
            break
    path = [nearer[start]]
    while path[-1] != goal:
        path.append(nearer[path[-1]])
    return path
