"""Which matches are still to be played, and in which order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from caverna.tournament.records import Arena, Entrant, Rules
from caverna.tournament.referee import Fixture
from caverna.tournament.store import Store


@dataclass(frozen=True, kw_only=True)
class Schedule:
    rules: Rules
    entrants: Sequence[Entrant]
    arenas: Sequence[Arena]
    repeats: int

    def __len__(self) -> int:
        return len(self.entrants) * len(self.arenas) * self.repeats

    def unplayed(self, store: Store) -> Iterator[Fixture]:
        """Map by map, so that a run that stops early has tried all agents on the same ones."""
        for arena, repeat in product(self.arenas, range(self.repeats)):
            played = store.who_played(arena, repeat)
            for entrant in self.entrants:
                if entrant.key not in played:
                    yield Fixture(rules=self.rules, entrant=entrant, arena=arena, repeat=repeat)
