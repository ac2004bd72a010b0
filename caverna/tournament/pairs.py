"""Chooses whom each agent meets under `--pairings`."""

from collections.abc import Iterable, Sequence
from random import Random

from caverna.support.seeds import match_seed

Pair = tuple[str, str]
"""Two names, in alphabetical order."""


def draw_pairs(names: Iterable[str], each: int, seed: int, earlier: Iterable[Pair]) -> list[Pair]:
    """At least `each` opponents for every name, or all others if there are not so many.

    The `earlier` pairs stand, so a late entrant adds only matches of its own.
    """
    random = Random(match_seed(seed, "pairs", 0))
    order = sorted(names)
    random.shuffle(order)
    each = min(each, len(order) - 1)
    pairs = set(earlier)
    met: dict[str, set[str]] = {name: set() for name in order}

    def meet(one: str, other: str) -> None:
        pairs.add((min(one, other), max(one, other)))
        met[one].add(other)
        met[other].add(one)

    standing = [(one, other) for one, other in pairs if one in met and other in met]
    for pair in standing or _circulant(order, each, random):
        meet(*pair)
    for name in order:
        while len(met[name]) < each:
            strangers = (other for other in order if other != name and other not in met[name])
            meet(name, min(strangers, key=lambda other: len(met[other])))
    return sorted(pairs)


def _circulant(ring: Sequence[str], each: int, random: Random) -> list[Pair]:
    """Seats the agents in a ring, where each meets those at the same few distances.

    Distance 1 connects them all. The other distances are random, so that any two agents are
    joined by a short chain of matches, which makes ratings more exact.
    """
    half = len(ring) // 2
    further = range(2, half)
    distances = [1, *random.sample(further, min(each // 2 - 1, len(further)))] if each > 1 else []
    pairs = [(ring[place - far], name) for far in distances for place, name in enumerate(ring)]
    return pairs + list(zip(ring[:half], ring[half:], strict=False)) * (each % 2)
