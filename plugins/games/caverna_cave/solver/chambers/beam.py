"""A beam search for any order of doors that wins. Its failure proves nothing.

A move is the cheapest detour to one more chamber with arrows. States with the same number of
kills compete, by the monsters that are left on the way out against the arrows in the quiver.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from heapq import heapify, heappop, heappush, nsmallest
from operator import xor
from random import Random
from typing import NamedTuple

from caverna import Budget
from caverna_cave.solver.chambers.regions import HOME, OUTSIDE, Regions

# For each unit of width. They keep a narrow beam's time in step with the size of the cave.
_REGIONS_TO_START_FROM = 100
_DETOURS = 16


class _State(NamedTuple):
    code: int
    """A random hash of the open doors. It also breaks ties."""
    quiver: int
    nearest: int
    """The open region with the fewest monsters between it and an exit."""
    added: list[int]
    """The regions that the last move opened."""
    before: "_State | None"

    def order(self, most: float = float("inf")) -> list[int]:
        """The open regions, the oldest first; or only about the `most` newest."""
        regions: list[int] = []
        state: _State | None = self
        while state and len(regions) < most:
            regions += reversed(state.added)
            state = state.before
        return regions[::-1]


class DoorBeam:
    """`weight` is what a monster on the way out counts for, against one arrow in hand."""

    def __init__(self, regions: Regions, width: int, weight: float, budget: Budget) -> None:
        self._regions, self._width, self._weight, self._budget = regions, width, weight, budget
        rng = Random(width)
        self._codes = [int(rng.random() * 2**53) for _ in regions.gain]
        self._tolls_out = regions.tolls_out

    def opening_order(self) -> list[int] | None:
        """Regions in an order in which they can be opened, ending outside."""
        gain = self._regions.gain
        layers: defaultdict[int, dict[int, tuple[_State, bytearray]]] = defaultdict(dict)
        layers[0][0] = _State(0, gain[HOME], HOME, [HOME], None), bytearray(len(gain))
        while layers:
            layer = layers.pop(kills := min(layers))
            for state in self._best([state for state, _ in layer.values()]):
                if state.quiver >= self._tolls_out[state.nearest]:
                    way_out = self._regions.cheapest_route(state.nearest)
                    return list(dict.fromkeys(state.order() + way_out))
                is_open = layer[state.code][1].copy()
                for region in state.added:
                    is_open[region] = True
                for tolls, after in self._detours(state, is_open):
                    layers[kills + tolls][after.code] = after, is_open
        return None

    def _best(self, states: list[_State]) -> list[_State]:
        """States that look alike rank ever lower, or one dead end could fill the whole beam."""
        alike: Counter[tuple[int, int]] = Counter()
        ranked = []
        for state in sorted(states):
            tolls = self._tolls_out[state.nearest]
            alike[tolls, state.quiver] += 1
            rank = self._weight * tolls - state.quiver + alike[tolls, state.quiver]
            ranked.append((rank, tolls, state))
        return [state for _, _, state in nsmallest(self._width, ranked)]

    def _detours(self, state: _State, is_open: bytearray) -> Iterator[tuple[int, _State]]:
        """Dijkstra's algorithm on tolls, from the newest regions to the nearest arrows."""
        gain, near, codes = self._regions.gain, self._regions.near, self._codes
        starts = state.order(_REGIONS_TO_START_FROM * self._width)
        before = dict.fromkeys([OUTSIDE, *starts], HOME)
        queue = [(0, codes[region] ^ state.code, region) for region in starts]
        heapify(queue)
        wanted = _DETOURS * self._width
        while queue and wanted:
            tolls, _, region = heappop(queue)
            ahead = [other for other in near[region] if not is_open[other]]
            if rich := [other for other in ahead if gain[other] > 0]:
                path = [region]
                while not is_open[before[path[-1]]]:
                    path.append(before[path[-1]])
                yield tolls, self._after(state, path[::-1] + rich)
                wanted -= 1
                continue
            for other in ahead:
                if other not in before and tolls - gain[other] <= state.quiver:
                    before[other] = region
                    heappush(queue, (tolls - gain[other], codes[other] ^ state.code, other))
        self._budget.spend(len(before) * 2 // 3)

    def _after(self, state: _State, added: list[int]) -> _State:
        gain = self._regions.gain
        self._budget.spend(3)
        codes = [self._codes[region] for region in added if gain[region] < 0]
        quiver = state.quiver + sum([gain[region] for region in added])
        nearest = min(state.nearest, *added, key=self._tolls_out.__getitem__)
        return _State(reduce(xor, codes, state.code), quiver, nearest, added, state)
