"""Local search for a short tour of a hall."""

from itertools import pairwise

from caverna import Budget
from caverna_cave.solver.hall.hall import Hall

_LONGEST_CUT = 8


def polished(tour: list[int], hall: Hall, budget: Budget) -> list[int]:
    """`tour`, which may be too short, once no stretch of it is worth cutting out and making up."""
    tour = _untangled(_filled(tour, hall, budget), hall, budget)
    place = failures = 0
    while failures < len(tour):
        place, failures = (place + 1) % len(tour), failures + 1
        for cut in (1, 3, _LONGEST_CUT):
            other = _filled(tour[:place] + tour[place + cut :], hall, budget)
            if hall.length(other) < hall.length(tour):
                tour, failures = _untangled(other, hall, budget), 0
    return tour


def _filled(tour: list[int], hall: Hall, budget: Budget) -> list[int]:
    """Add the arrows that are least out of the way, until there are enough."""
    steps = hall.steps
    stops = [hall.start, *tour, hall.out]
    unused = set(range(len(hall.arrows))).difference(tour)

    def cheapest_between(a: int, b: int) -> tuple[float, int]:
        budget.spend(1 + len(unused) // 32)
        to, back = steps[a], steps[b]
        detour, arrow = min([(to[arrow] + back[arrow], arrow) for arrow in unused])
        return detour - to[b], arrow

    offers = [cheapest_between(*leg) for leg in pairwise(stops)]
    while len(stops) - 2 < hall.wanted:
        _, arrow = best = min(offers)
        leg = offers.index(best)
        if arrow in unused:
            unused.remove(arrow)
            stops.insert(leg + 1, arrow)
            offers.insert(leg, best)  # both halves are priced anew when their turn comes
        else:
            offers[leg] = cheapest_between(stops[leg], stops[leg + 1])
    return stops[1:-1]


def _untangled(tour: list[int], hall: Hall, budget: Budget) -> list[int]:
    """Reverse stretches of the tour for as long as that shortens it (2-opt)."""
    steps = hall.steps
    stops = [hall.start, *tour, hall.out]
    is_tangled = True
    while is_tangled:
        is_tangled = False
        for first in range(1, len(stops) - 2):
            budget.spend(1 + len(stops) // 32)
            for last in range(first + 1, len(stops) - 1):
                a, b, c, d = stops[first - 1], stops[first], stops[last], stops[last + 1]
                if steps[a][c] + steps[b][d] < steps[a][b] + steps[c][d]:
                    stops[first : last + 1] = stops[last : first - 1 : -1]
                    is_tangled = True
    return stops[1:-1]
