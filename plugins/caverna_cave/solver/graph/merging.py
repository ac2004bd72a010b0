"""Two ways to treat as one the many stands that differ only in what lies behind the caver."""

from collections import Counter
from collections.abc import Iterator

from caverna import Budget
from caverna_cave.solver.graph.moves import Moves, Stand
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import distances


class ForgetfulMoves(Moves):
    """Forgets what was done in places that there is no time to go back to. It stays exact.

    A forgotten arrow counts as taken and a forgotten monster as alive, so nothing is gained.
    """

    def __init__(self, sites: Sites, budget: Budget) -> None:
        super().__init__(sites, budget)
        self._masks: dict[tuple[int, float], tuple[int, int]] = {}

    def successors(self, node: Stand) -> Iterator[tuple[Stand, int]]:
        sites = self._sites
        for after, turns in super().successors(node):
            site, quiver, left, behind = after
            slack = sites.shorter_than - sites.turns_in[site] - self.estimate(after)
            remembered, revived = self._masks.get((site, slack)) or self._make_masks(site, slack)
            yield (site, quiver, left & remembered | revived, behind), turns

    def _make_masks(self, site: int, slack: float) -> tuple[int, int]:
        """Steps to a site that is no nearer the exit are lost, and `slack` of them are too many."""
        remembered = (1 << site) - 1
        for near in distances(self._sites.walks, {site: 0}, self._budget, under=slack):
            remembered |= 1 << near
        masks = self._masks[site, slack] = remembered, self._monsters & ~remembered
        return masks


class HastyMoves(Moves):
    """Goes on from only the first few stands with the same site and quiver, so proves nothing."""

    def __init__(self, sites: Sites, budget: Budget, width: int) -> None:
        super().__init__(sites, budget)
        self._width = width
        self._visits: Counter[tuple[int, int]] = Counter()

    def successors(self, node: Stand) -> Iterator[tuple[Stand, int]]:
        self._visits[node[:2]] += 1
        return super().successors(node) if self._visits[node[:2]] <= self._width else iter(())
