"""Takes the site graph apart into nested pieces with short rims: a tree decomposition."""

from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from random import Random

from caverna import Budget
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import OUT

_GROWTH = 6  # how many times more shapes each further rim site brings
_LONGEST_RIM = 8
_EFFORT_A_TRY = 25  # for each site
_MOST_TRIES = 30
_DEEPEST = 200  # pieces are read by recursion


@dataclass(eq=False)
class Piece:
    """A site together with the smaller pieces that touch it."""

    site: int
    rim: tuple[int, ...]
    """The sites outside the piece that walks lead to from inside it, and last `OUT`."""
    parts: list["Piece"]
    inside: int = field(init=False)
    depth: int = field(init=False)
    effort: int = field(init=False)
    """Roughly the work of making its table."""

    def __post_init__(self) -> None:
        self.inside = sum(part.inside for part in self.parts) | 1 << self.site
        self.depth = 1 + max((part.depth for part in self.parts), default=0)
        self.effort = _GROWTH ** (len(self.rim) - 1) + sum(part.effort for part in self.parts)


def take_apart(sites: Sites, budget: Budget) -> Piece | None:
    """The piece that holds every site; `None` if no way is found with rims short enough."""
    best = _take_apart(sites, Random(0), budget)
    tries = 1
    # Luck in breaking ties can shorten the longest rim. Try for as long as that could pay.
    while best and tries < min(_MOST_TRIES, best.effort / len(sites.walks) / _EFFORT_A_TRY):
        other = _take_apart(sites, Random(tries), budget)
        if other and other.effort < best.effort:
            best = other
        tries += 1
    return best


def _take_apart(sites: Sites, rng: Random, budget: Budget) -> Piece | None:
    """Remove sites one by one, each time the one whose neighbours are most nearly all linked."""
    near = {site: set(walks) - {OUT} for site, walks in sites.walks.items() if site != OUT}
    touching: dict[int, list[Piece]] = {site: [] for site in near}
    luck = {site: rng.random() for site in near}

    def rank(site: int) -> tuple[float, int]:
        others = near[site]
        if len(others) <= 2:
            # Shallowest first halves a corridor again and again, so the nesting stays shallow.
            return -1 / (1 + max((piece.depth for piece in touching[site]), default=0)), site
        if len(others) > _LONGEST_RIM:
            return float("inf"), site
        unlinked = sum(len(others - near[other]) - 1 for other in others)
        return unlinked * (1 + luck[site]), site

    queue = [rank(site) for site in near]
    heapify(queue)
    while True:
        budget.spend()
        _, site = entry = heappop(queue)
        if site not in near:
            continue
        if entry != rank(site):
            heappush(queue, rank(site))
            continue
        rim = near.pop(site)
        piece = Piece(site, (*sorted(rim), OUT), touching.pop(site))
        if len(rim) > _LONGEST_RIM or piece.depth > _DEEPEST:
            return None
        if not rim:
            return piece
        for other in rim:
            near[other] |= rim
            near[other] -= {site, other}
            touching[other] = [*(old for old in touching[other] if old not in piece.parts), piece]
        for other in rim:
            heappush(queue, rank(other))
