"""A beam search for a short plan. States compete with those that have taken as many turns."""

from collections import Counter, defaultdict
from heapq import nsmallest
from itertools import islice

from caverna import Budget
from caverna_cave.solver.graph.moves import GOAL, Moves, State
from caverna_cave.solver.lagrangian.bound import Relaxation

_FEWEST_MOVES = 12  # from each state, the nearest first; a wider beam tries more
# Turns added, over the width, for each better state with the same quiver, and for each with the
# same site too. Without them the beam fills with copies of one plan, and fails as one.
_SAME_QUIVER = 30
_SAME_SITE = 100

_Path = tuple[State, "_Path"] | None


class SiteBeam:
    def __init__(self, guide: Relaxation, width: int, budget: Budget) -> None:
        self._guide, self._width, self._budget = guide, width, budget
        self._visits: Counter[tuple[int, int]] = Counter()
        self._savings: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for arrow, (near, claimed) in guide.claims.items():
            for site, cost in near.items():
                self._savings[site].append((arrow, claimed - cost))

    def plan(self) -> list[str] | None:
        """One that is under the limit of the guide's sites, if it is found."""
        limit, moves = self._guide.sites.shorter_than, Moves(self._guide.sites, self._budget)
        layers: defaultdict[int, dict[State, _Path]] = defaultdict(dict, {0: {moves.start(): None}})
        most_moves = _FEWEST_MOVES + 2 * self._width
        while layers and (turns := min(layers)) < limit:
            layer = layers.pop(turns)
            if GOAL in layer:
                return moves.actions(_states((GOAL, layer[GOAL])))
            for state in self._best(list(layer), limit - turns):
                self._visits[state[:2]] += 1
                for after, cost in islice(moves.successors(state), most_moves):
                    layers[turns + cost][after] = state, layer[state]
        return None

    def _best(self, states: list[State], turns_left: int) -> list[State]:
        self._budget.spend(3 * len(states))
        quivers: Counter[int] = Counter()
        places: Counter[tuple[int, int]] = Counter()
        scores = {}
        for estimate, _, state in sorted([(self._estimate(s), -s[1], s) for s in states]):
            if self._guide.sites.turns_out[state[0]] < turns_left:
                place, quiver = state[:2], state[1]
                visits = places[place] + self._visits[place]
                alike = _SAME_QUIVER * quivers[quiver] + _SAME_SITE * visits
                scores[state] = estimate + alike / self._width
                quivers[quiver] += 1
                places[place] += 1
        return nsmallest(self._width, scores, key=scores.__getitem__)

    def _estimate(self, state: State) -> int:
        """It forgets the dead monsters, so it is quick, and may be too high."""
        guide, (site, quiver, left, _) = self._guide, state
        saved = sum([saving for arrow, saving in self._savings[site] if left >> arrow & 1])
        priced = guide.to_exit[site] - saved - guide.offset(site, quiver)
        return max(priced, guide.sites.turns_out[site])


def _states(path: _Path) -> list[State]:
    states = []
    while path:
        state, path = path
        states.append(state)
    return states[::-1]
