"""A lower bound with a price in place of the quiver: Lagrangian relaxation, and dual ascent.

Let each kill cost `price` more turns and each arrow earn as many. No plan gets dearer, since it
takes an arrow for each kill. The steps by which a plan first enters each site form a tree, which
reaches the exit and every arrow taken. So the cheapest such tree is a lower bound.
"""

from collections.abc import Iterator, Sequence

from caverna import Budget
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import OUT, Walks, distances

_VISITS_A_SITE = 5  # where arrows abound, each could otherwise lay claim to the whole cave


class Relaxation:
    """No plan is shorter than `bound`.

    Each arrow in turn claims up to `price` of the cost of coming to it, as a plan either pays
    that or does without the arrow. The exit claims the rest, so no cost is counted twice.

    A tree leaves out the way back from a detour. `height` makes up for that: a step uphill costs
    two and a step downhill nothing, which changes all plans by the same amount. The arrows are
    the highest points; or, given a likely `route`, that is the lowest.
    """

    def __init__(self, sites: Sites, price: int, budget: Budget, route: Sequence[int] = ()) -> None:
        self.sites, self.price, self._budget = sites, price, budget
        start, arrows = sites.start, sites.with_gain(1)
        away = distances(sites.walks, dict.fromkeys(route or arrows, 0), budget)
        self.height = [away.get(site, 0) * (1 if route else -1) for site in range(len(sites.cells))]
        # _unclaimed[b][a] is what remains of the cost from a to b.
        self._unclaimed = {site: self._costs_into(site) for site in sites.walks}
        self.claims: dict[int, tuple[dict[int, int], int]] = {}
        """For each arrow, the cost of coming from each site near it, and from any other."""
        most = 30 + _VISITS_A_SITE * len(sites.cells) // max(1, len(arrows))
        for arrow in arrows:
            costs = distances(self._unclaimed, {arrow: 0}, budget, under=price, most=most)
            reach = max(costs.values()) if len(costs) == most else price
            self.claims[arrow] = self._claim(costs, costs.get(start, reach))
        self.to_exit = distances(self._unclaimed, {OUT: 0}, budget)
        profit = sum([price - claimed for _, claimed in self.claims.values()])
        self.bound = self.to_exit[start] - self.offset(start, sites.board.quiver) - profit

    def offset(self, site: int, quiver: int) -> int:
        """By how much the costs from `site` on overstate the turns."""
        return self.price * quiver + self.height[OUT] - self.height[site]

    def route(self) -> list[int]:
        """The cheapest way from the start to an exit, at the costs that the arrows have left."""
        route, rank = [self.sites.start], {site: n for n, site in enumerate(self.to_exit)}
        while (here := route[-1]) != OUT:
            nearer = [site for site in self.sites.walks[here] if rank[site] < rank[here]]
            route.append(min(nearer, key=lambda b: self._unclaimed[b][here] + self.to_exit[b]))
        return route

    def bounds_through(self) -> Iterator[tuple[int, int]]:
        """(site, a bound on the plans that visit it), by the costs that nothing has claimed."""
        self._claim(self.to_exit, self.to_exit[self.sites.start])
        onward: Walks = {site: {} for site in self._unclaimed}
        for site, costs in self._unclaimed.items():
            for before, cost in costs.items():
                onward[before][site] = cost
        for site, cost in distances(onward, {self.sites.start: 0}, self._budget).items():
            yield site, self.bound + cost

    def _costs_into(self, site: int) -> dict[int, int]:
        height, walks = self.height, self.sites.walks[site]
        self._budget.spend(1 + len(walks) // 16)
        entry = height[site] + (1 + self.price) * (self.sites.gain[site] < 0)
        return {a: steps + entry - height[a] for a, steps in walks.items() if a != OUT}

    def _claim(self, to_target: dict[int, int], most: int) -> tuple[dict[int, int], int]:
        """Take off the costs the last `most` of every way to a target."""
        near = {site: cost for site, cost in to_target.items() if cost < most}
        for site, cost in near.items():
            costs = self._unclaimed[site]
            self._budget.spend(1 + len(costs) // 8)
            for before in costs:
                costs[before] -= max(0, near.get(before, most) - cost)
        return near, most
