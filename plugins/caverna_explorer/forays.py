"""The series of kills that the explorer can pay for, and what each would bring."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from caverna_explorer.chart import Chart, Zone
from caverna_explorer.memory import Place

_MOST_FORAYS = 1000


class Foray(NamedTuple):
    zones: tuple[Zone, ...]
    """Open once it is over, in the order of opening."""
    kills: tuple[Place, ...] = ()
    profit: int = 0
    """Arrows found, less arrows shot."""
    outlay: int = 0
    """The arrows to have in the quiver before the first kill."""
    wins: bool = False
    reveals: bool = False
    """Its last kill opens something that has not been seen."""


def forays(chart: Chart, arrows: int) -> Iterator[list[Foray]]:
    """In batches: the shortest foray through each monster, then branches from the richest.

    Only a kill that brings arrows is worth a branch. Past a fixed count, no more branches are made.
    """
    seen: set[frozenset[Place]] = set()
    richest = [(0, 0, Foray((chart.home,)))]
    while richest and len(seen) < _MOST_FORAYS:
        batch = []
        for foray, found_arrows in _extensions(chart, heappop(richest)[2], arrows):
            if (kills := frozenset(foray.kills)) not in seen:
                seen.add(kills)
                batch.append(foray)
                if found_arrows:
                    heappush(richest, (-foray.profit, len(seen), foray))
        yield batch


def best_bargains(choices: list[Foray]) -> list[Foray]:
    """Drop each foray that opens a hoard which another opens at a better profit."""
    best: dict[Zone, int] = {}
    for foray in sorted(choices, key=lambda foray: foray.profit):
        best |= {zone: foray.profit for zone in foray.zones[1:] if zone.arrows}
    return [f for f in choices if all(best.get(zone, f.profit) == f.profit for zone in f.zones)]


def _extensions(chart: Chart, start: Foray, arrows: int) -> Iterator[tuple[Foray, bool]]:
    """Breadth first from `start`, through each monster once."""
    tried = set(start.kills)
    queue = [(start, start.zones)]
    for foray, latest in queue:
        if foray.wins or arrows + foray.profit < 1:
            continue
        for monster in (guard for zone in latest for guard in zone.guards if guard not in tried):
            tried.add(monster)
            opened = tuple(zone for zone in chart.opened_by(monster) if zone not in foray.zones)
            found = sum(zone.arrows for zone in opened)
            longer = Foray(
                zones=foray.zones + opened,
                kills=(*foray.kills, monster),
                profit=foray.profit - 1 + found,
                outlay=max(foray.outlay, 1 - foray.profit),
                wins=any(zone.has_exit for zone in opened),
                reveals=any(zone.has_mystery for zone in opened),
            )
            queue.append((longer, opened))
            yield longer, found > 0
