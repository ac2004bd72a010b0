"""A tree decomposition of the sites: nested pieces, each cut off by a small separator."""

from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush

from caverna import Budget
from caverna_cave.solver.graph.sites import Sites
from caverna_cave.solver.graph.walks import OUT

_LARGEST_SEPARATOR = 8
_DEEPEST = 200  # pieces are read by recursion


@dataclass(eq=False)
class Piece:
    """A site together with the smaller pieces that touch it."""

    site: int
    separator: tuple[int, ...]
    """The sites outside the piece that walks lead to from inside it, and last `OUT`."""
    parts: list["Piece"]
    inside: int = field(init=False)
    depth: int = field(init=False)

    def __post_init__(self) -> None:
        self.inside = sum(part.inside for part in self.parts) | 1 << self.site
        self.depth = 1 + max((part.depth for part in self.parts), default=0)


def decompose(sites: Sites, budget: Budget) -> Piece | None:
    """The piece that holds every site; `None` if its separators would be too large.

    Sites are eliminated one by one, each time the one with the fewest unlinked neighbours.
    """
    near = {site: set(walks) - {OUT} for site, walks in sites.walks.items() if site != OUT}
    touching: dict[int, list[Piece]] = {site: [] for site in near}

    def rank(site: int) -> tuple[float, int]:
        others = near[site]
        if len(others) <= 2:
            # Shallowest first halves a corridor again and again, so the nesting stays shallow.
            return -1 / (1 + max((piece.depth for piece in touching[site]), default=0)), site
        if len(others) > _LARGEST_SEPARATOR:
            return float("inf"), site
        return sum(len(others - near[other]) - 1 for other in others), site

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
        separator = near.pop(site)
        piece = Piece(site, (*sorted(separator), OUT), touching.pop(site))
        if len(separator) > _LARGEST_SEPARATOR or piece.depth > _DEEPEST:
            return None
        if not separator:
            return piece
        for other in separator:
            near[other] = (near[other] | separator) - {site, other}
            touching[other] = [*(old for old in touching[other] if old not in piece.parts), piece]
        for other in separator:
            heappush(queue, rank(other))
