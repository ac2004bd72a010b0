"""The state space that A* searches: one move takes one arrow, kills one monster, or leaves."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush

from caverna import Budget, SearchProblem
from caverna_cave.solver.board import Board
from caverna_cave.solver.sites import OUT, Sites, as_bits
from caverna_cave.solver.walker import Walker

Stand = tuple[int, int, int, int]
"""(site, quiver, the arrows and monsters still there, the site not to go back to or -1)."""


class Moves(SearchProblem[Stand]):
    """Plans as sequences of moves. `bounds` may be added to, and sharpens `estimate`."""

    def __init__(self, board: Board, sites: Sites, budget: Budget) -> None:
        self._board = board
        self._budget = budget
        self.sites = sites
        self.bounds: list[Callable[[Stand], float]] = []
        self._monsters = as_bits(sites.with_gain(-1))

    def start(self) -> Stand:
        sites = self.sites
        return sites.start, sites.quiver, self._monsters | as_bits(sites.with_gain(1)), -1

    def is_goal(self, node: Stand) -> bool:
        return node[0] == OUT

    def successors(self, node: Stand) -> Iterator[tuple[Stand, int]]:
        here, quiver, left, behind = node
        walks, gain = self.sites.walks, self.sites.gain
        done = {behind}
        queue = [(0, here, here)]
        while queue:
            turns, site, before = heappop(queue)
            if site in done:
                continue
            done.add(site)
            if site == OUT:
                yield (OUT, 0, 0, -1), turns
                break  # whatever lies further off than the exit is not worth going to
            if not left >> site & 1:
                for other, steps in walks[site].items():
                    if other not in done:
                        heappush(queue, (turns + steps, other, site))
            elif gain[site] > 0:
                yield (site, quiver + 1, left ^ 1 << site, -1), turns
            elif move := self._break_through(site, before, quiver, left, turns):
                yield move
        self._budget.spend(len(done) // 2)

    def _break_through(
        self, site: int, before: int, quiver: int, left: int, turns: int
    ) -> tuple[Stand, int] | None:
        """Kill the monster on `site`, and the next ones for as long as there is no other way on."""
        while quiver:
            quiver, left, turns = quiver - 1, left ^ 1 << site, turns + 1
            walks = self.sites.walks[site]
            ahead = sum(walks) - before  # the other one, if there are two
            if len(walks) != 2 or not (left & self._monsters) >> ahead & 1:
                return (site, quiver, left, before), turns
            site, before, turns = ahead, site, turns + walks[ahead]
        return None

    def estimate(self, node: Stand) -> float:
        site, _, left, _ = node
        if site == OUT:
            return 0
        # Only a dead monster nearer to the exit can have made the way there shorter.
        dead_ahead = self._monsters & ~left & (1 << site) - 1
        turns: float = self.sites.turns_out[site] - dead_ahead.bit_count()
        for bound in self.bounds:
            turns = max(turns, bound(node))
        return turns

    def actions(self, path: Sequence[Stand]) -> list[str]:
        walker = Walker(self._board, Budget(memory_mb=None))
        for (_, _, before, _), (_, _, after, _) in zip(path, path[1:-1], strict=False):
            walker.clear(self.sites.cells[site] for site in _members(before ^ after))
        return walker.leave()


def _members(bits: int) -> Iterator[int]:
    while bits:
        site = bits.bit_length() - 1
        yield site
        bits ^= 1 << site
