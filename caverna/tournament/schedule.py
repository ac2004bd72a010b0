"""Which matches are still to be played, and in which order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from caverna.isolation.sandbox import SandboxSpec
from caverna.support.seeds import match_seed
from caverna.tournament.entrants import Entrant
from caverna.tournament.job import MatchJob
from caverna.tournament.maps import TournamentMap
from caverna.tournament.store.metadata import Facts
from caverna.tournament.store.writer import Store, seating


@dataclass(frozen=True, kw_only=True)
class Schedule:
    store: Store
    facts: Facts
    seatings: Sequence[Sequence[Entrant]]
    """Who sits where, in each match on one map and seed."""
    maps: Sequence[TournamentMap]
    sandbox: SandboxSpec | None

    def __len__(self) -> int:
        return len(self.seatings) * len(self.maps) * self.facts.repeats

    def due(self) -> int:
        return len(self) - self.store.count_played(self.facts.repeats)

    def unplayed(self) -> Iterator[MatchJob]:
        """Map by map, so that a run that stops early has tried all agents on the same ones."""
        rules, sandbox = self.facts.rules, self.sandbox
        for map, repeat in product(self.maps, range(self.facts.repeats)):
            played = self.store.played(map, repeat)
            # A late entrant gets the seed that the others had, whichever Caverna derived it.
            seed = min(played.values()) if played else match_seed(rules.seed, map.content, repeat)
            for seats in self.seatings:
                if seating(seats) not in played:
                    yield MatchJob(
                        rules=rules, sandbox=sandbox, seats=seats, map=map, repeat=repeat, seed=seed
                    )
