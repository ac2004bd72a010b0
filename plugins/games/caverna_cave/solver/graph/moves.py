"""The state space that A* searches: one move takes one arrow, kills one monster, or leaves."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from caverna import Budget, SearchProblem
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import OUT
from caverna_cave.solver.walker import Walker

State = tuple[int, int, int, int]
"""(site, quiver, the arrows and monsters still there, the site not to go back to or -1)."""

GOAL: State = (OUT, 0, 0, -1)


class Moves(SearchProblem[State]):
    """Plans as sequences of moves."""

    def __init__(self, sites: Sites, budget: Budget) -> None:
        self._sites, self._budget = sites, budget
        self._monsters = sites.bits_with_gain(-1)

    def start(self) -> State:
        sites = self._sites
        return sites.start, sites.board.quiver, self._monsters | sites.bits_with_gain(1), -1

    def is_goal(self, node: State) -> bool:
        return node[0] == OUT

    def successors(self, node: State) -> Iterator[tuple[State, int]]:
        here, quiver, left, behind = node
        walks = self._sites.walks
        done = {behind}
        queue = [(0, here, here)]
        while queue:
            turns, site, before = heappop(queue)
            if site in done:
                continue
            done.add(site)
            if site == OUT:
                yield GOAL, turns
                break  # whatever lies further off than the exit is not worth going to
            if not left >> site & 1:
                for other, steps in walks[site].items():
                    if other not in done:
                        heappush(queue, (turns + steps, other, site))
            elif move := self._enter(site, before, quiver, left, turns):
                yield move
        self._budget.spend(len(done))

    def estimate(self, node: State) -> float:
        site, _, left, _ = node
        # Only a dead monster nearer to the exit can have made the way there shorter.
        dead_ahead = self._monsters & ~left & (1 << site) - 1
        return self._sites.turns_out[site] - dead_ahead.bit_count()

    def actions(self, path: Sequence[State]) -> list[str]:
        walker = Walker(self._sites.board, self._budget)
        for before, after in pairwise(path[:-1]):
            for site in self._cleared(before, after):
                walker.clear([self._sites.cells[site]])
        return walker.leave()

    def _enter(
        self, site: int, before: int, quiver: int, left: int, turns: int
    ) -> tuple[State, int] | None:
        """Take the arrow on `site`; or kill its monster, and the next while there is no choice."""
        if self._sites.gain[site] > 0:
            return (site, quiver + 1, left ^ 1 << site, -1), turns
        while quiver:
            quiver, left, turns = quiver - 1, left ^ 1 << site, turns + 1
            walks = self._sites.walks[site]
            ahead = sum(walks) - before  # the other one, if there are two
            if len(walks) != 2 or not (left & self._monsters) >> ahead & 1:
                return (site, quiver, left, before), turns
            site, before, turns = ahead, site, turns + walks[ahead]
        return None

    def _cleared(self, before: State, after: State) -> list[int]:
        """The sites that a move empties, in order."""
        site, quiver, _, behind = after
        row = [site] if quiver != before[1] else []
        for _ in range(before[1] - quiver - 1):
            site, behind = behind, sum(self._sites.walks[behind]) - site
            row.append(site)
        return row[::-1]
