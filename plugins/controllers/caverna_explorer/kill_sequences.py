"""The series of kills that the explorer can pay for, and what each would bring."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from caverna_explorer.memory import Place
from caverna_explorer.zones import Zone, ZoneMap

_MOST_SEQUENCES = 1000


class KillSequence(NamedTuple):
    zones: tuple[Zone, ...]
    """Open once it is over, in the order of opening."""
    kills: tuple[Place, ...] = ()
    profit: int = 0
    """Arrows found, less arrows shot."""
    arrows_needed: int = 0
    """The arrows to have in the quiver before the first kill."""
    wins: bool = False
    reveals: bool = False
    """Its last kill opens something that has not been seen."""


def kill_sequences(zone_map: ZoneMap, arrows: int) -> Iterator[list[KillSequence]]:
    """First the shortest sequence through each monster, then longer ones from the best of those.

    Only a kill that brings arrows is worth extending. After a fixed number of sequences, no more
    are extended.
    """
    seen: set[frozenset[Place]] = set()
    queue = [(0, 0, KillSequence((zone_map.home,)))]
    while queue and len(seen) < _MOST_SEQUENCES:
        batch = []
        for sequence, found_arrows in _extensions(zone_map, heappop(queue)[2], arrows):
            if (kills := frozenset(sequence.kills)) not in seen:
                seen.add(kills)
                batch.append(sequence)
                if found_arrows:
                    heappush(queue, (-sequence.profit, len(seen), sequence))
        yield batch


def most_profitable(choices: list[KillSequence]) -> list[KillSequence]:
    """Drop each sequence that opens arrows which another opens at a better profit."""
    best: dict[Zone, int] = {}
    for sequence in sorted(choices, key=lambda sequence: sequence.profit):
        best |= {zone: sequence.profit for zone in sequence.zones[1:] if zone.arrows}
    return [f for f in choices if all(best.get(zone, f.profit) == f.profit for zone in f.zones)]


def _extensions(
    zone_map: ZoneMap, start: KillSequence, arrows: int
) -> Iterator[tuple[KillSequence, bool]]:
    """Breadth first from `start`, through each monster once."""
    tried = set(start.kills)
    queue = [(start, start.zones)]
    for sequence, latest in queue:
        if sequence.wins or arrows + sequence.profit < 1:
            continue
        for monster in (guard for zone in latest for guard in zone.guards if guard not in tried):
            tried.add(monster)
            opened = tuple(
                zone for zone in zone_map.opened_by(monster) if zone not in sequence.zones
            )
            found = sum(zone.arrows for zone in opened)
            longer = KillSequence(
                zones=sequence.zones + opened,
                kills=(*sequence.kills, monster),
                profit=sequence.profit - 1 + found,
                arrows_needed=max(sequence.arrows_needed, 1 - sequence.profit),
                wins=any(zone.has_exit for zone in opened),
                reveals=any(zone.has_unexplored for zone in opened),
            )
            queue.append((longer, opened))
            yield longer, found > 0
