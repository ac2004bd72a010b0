"""The state space that A* searches with the Lagrangian bound."""

from bisect import bisect_left
from collections.abc import Iterator

from caverna import Budget
from caverna_cave.solver.graph.moves import Moves, State
from caverna_cave.solver.graph.walks import distances
from caverna_cave.solver.lagrangian.bound import Relaxation


class PricedMoves(Moves):
    """The claims of the relaxation still hold for the rest of a plan, from its nearest root.

    The roots are the caver's site and the dead monsters, which cost less than was claimed.
    """

    def __init__(self, relaxation: Relaxation, budget: Budget) -> None:
        super().__init__(relaxation.sites, budget)
        self._relaxation = relaxation
        self._exit = _Claim(relaxation.to_exit, 0)
        self._arrows = [(1 << a, _Claim(*claim)) for a, claim in relaxation.claims.items()]
        self._in_reach: dict[tuple[int, float], int] = {}

    def successors(self, node: State) -> Iterator[tuple[State, int]]:
        """Forgets the sites that there is no time to go back to, so that more states are equal.

        A forgotten arrow counts as taken and a forgotten monster as alive, so nothing is gained.
        """
        sites = self._sites
        for after, turns in super().successors(node):
            site, quiver, left, behind = after
            slack = sites.shorter_than - sites.turns_in[site] - super().estimate(after)
            if (site, slack) not in self._in_reach:  # steps to a site no nearer the exit are lost
                near = distances(sites.walks, {site: 0}, self._budget, under=slack)
                self._in_reach[site, slack] = sum([1 << other for other in near]) | (1 << site) - 1
            kept = self._in_reach[site, slack]
            yield (site, quiver, left & kept | self._monsters & ~kept, behind), turns

    def estimate(self, node: State) -> float:
        site, quiver, left, _ = node
        roots, price = self._monsters & ~left | 1 << site, self._relaxation.price
        self._budget.spend(1 + len(self._arrows) // 8)
        profit = sum([price - claim.cost(roots) for bit, claim in self._arrows if left & bit])
        priced = self._exit.cost(roots) - profit - self._relaxation.offset(site, quiver)
        return max(priced, super().estimate(node))


class _Claim:
    def __init__(self, near: dict[int, int], otherwise: int) -> None:
        self._otherwise, self._all = otherwise, 0
        within = {}
        for site, cost in near.items():  # the cheapest come first
            within[cost] = self._all = self._all | 1 << site
        self._costs, self._sites = list(within), list(within.values())

    def cost(self, roots: int) -> int:
        if not roots & self._all:
            return self._otherwise
        return self._costs[bisect_left(self._sites, 1, key=roots.__and__)]
