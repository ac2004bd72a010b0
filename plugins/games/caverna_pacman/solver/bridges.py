"""A lower bound that takes one pass over the map, however many dots it has.

A bridge is a step that is the only way to the cells beyond it. A walk crosses each bridge that has
a dot beyond it twice, unless the walk ends beyond it. The rest of the walk links the dots and the
bridges' ends, so it is no shorter than their spanning tree. On a map with no loops this is exact.
"""

from collections.abc import Iterable, Sequence

from caverna import Budget, Cell
from caverna_pacman.solver.walks import Exits, rings


def bridge_bound(exits: Exits, stops: Sequence[Cell], budget: Budget) -> int:
    """For a walk from the first stop through all the others."""
    parents, bridges = _depth_first(exits, stops[0], budget)
    needed = set(stops)
    for cell, parent in reversed(parents.items()):
        if cell in needed:
            needed.add(parent)
    bridges &= needed
    crossed = {stops[0]: 0}
    for cell, parent in parents.items():
        crossed[cell] = crossed[parent] + (cell in bridges)
    passed = {*stops, *bridges, *(parents[cell] for cell in bridges)}
    return _spanning_tree(exits, passed, budget) + len(bridges) - max(crossed.values())


def _depth_first(exits: Exits, root: Cell, budget: Budget) -> tuple[dict[Cell, Cell], set[Cell]]:
    """Each cell's parent, parents first; and the cells that a bridge joins to their parent."""
    parents, depth, highest = {root: root}, {root: 0}, {root: 0}
    bridges = set()
    stack = [(root, iter(exits(root).values()))]
    while stack:
        cell, unseen = stack[-1]
        for near in unseen:
            if near not in parents:
                parents[near] = cell
                depth[near] = highest[near] = len(stack)
                stack.append((near, iter(exits(near).values())))
                break
            if near != parents[cell]:
                highest[cell] = min(highest[cell], depth[near])
        else:
            budget.spend()
            stack.pop()
            parent = parents[cell]
            highest[parent] = min(highest[parent], highest[cell])
            if highest[cell] > depth[parent]:
                bridges.add(cell)
    return parents, bridges


def _spanning_tree(exits: Exits, cells: Iterable[Cell], budget: Budget) -> int:
    """Its length by maze distance. Two stops need a link only if the areas nearest them touch."""
    nearest: dict[Cell, tuple[Cell, int]] = {}
    links = []
    for distance, ring in enumerate(rings(exits, cells)):
        for cell, nearer in ring.items():
            budget.spend()
            owner = nearest[nearer][0] if distance else cell
            nearest[cell] = owner, distance
            for near in exits(cell).values():
                if near in nearest and nearest[near][0] != owner:
                    links.append((distance + 1 + nearest[near][1], owner, nearest[near][0]))
    leaders: dict[Cell, Cell] = {}
    total = 0
    for length, a, b in sorted(links, key=lambda link: link[0]):
        budget.spend()
        a, b = _leader(leaders, a), _leader(leaders, b)
        if a != b:
            leaders[a] = b
            total += length
    return total


def _leader(leaders: dict[Cell, Cell], cell: Cell) -> Cell:
    while cell in leaders:
        parent = leaders[cell]
        leaders[cell] = leaders.get(parent, parent)
        cell = leaders[cell]
    return cell
