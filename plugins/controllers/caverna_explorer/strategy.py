"""What to do next: see all that is free, kill where it pays, scout, and only then gamble."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from caverna_explorer.gambles import best_gamble
from caverna_explorer.kill_sequences import KillSequence, kill_sequences, most_profitable
from caverna_explorer.memory import CLEAR, MONSTER, Memory, Place
from caverna_explorer.scouting import lookout_test
from caverna_explorer.zones import ZoneMap

_CELLS_ANALYSED_A_TURN = 100
_RESERVE = 10
"""Arrows to keep in hand even where the cave has one for every monster."""


class Task(NamedTuple):
    purpose: str
    walk: list[Place]
    """The walk ends at the first monster, with a shot. An empty walk means giving up."""


class Strategy:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._exits_known = 0
        self._next_analysis = 0

    def tasks(self) -> Iterator[Task]:
        """Each is chosen when the last is over."""
        while True:
            if task := self._escape() or self._explore() or self._break_through():
                yield task
            elif self._memory.quiver:
                yield from self._choose_a_kill()
            else:
                yield Task("My quiver is empty, and I have seen all that I can walk to.", [])

    def _escape(self) -> Task | None:
        """Head for an exit, if everything needed to reach it has been seen."""
        memory, purpose = self._memory, "Heading for the exit."
        if not (memory.exits and self._may_analyse()):
            return None
        if walk := memory.walk_to(memory.exits.__contains__, over=CLEAR + MONSTER):
            if self._kills_on(walk) <= memory.quiver:
                return Task(purpose, walk)
            zone_map = ZoneMap(memory, optimistic=False)
            if zone_map.home.has_exit:
                return Task(purpose, memory.walk_to(memory.exits.__contains__))
            for sequence in chain.from_iterable(
                kill_sequences(zone_map, memory.quiver + zone_map.home.arrows)
            ):
                if sequence.wins and memory.quiver < sequence.arrows_needed:
                    return Task("Fetching an arrow.", memory.walk_to(memory.arrows.__contains__))
                if sequence.wins:
                    return self._attack(purpose, [sequence])
        self._postpone_analysis()
        return None

    def _explore(self) -> Task | None:
        memory = self._memory
        wanted = memory.arrows if memory.quiver < memory.monsters_left else set()
        walk = memory.walk_to(
            lambda place: place in memory.unexplored or place in wanted or place in memory.exits
        )
        if not walk:
            return None
        return Task("Fetching an arrow." if walk[-1] in wanted else "Exploring.", walk)

    def _break_through(self) -> Task | None:
        """With arrows to spare, shoot whatever stands before the nearest thing unseen."""
        memory = self._memory
        if memory.quiver + memory.arrows_left < memory.monsters_left:
            return None
        spare = memory.quiver - (_RESERVE if memory.quiver < memory.monsters_left else 0)
        if spare <= 0:
            return None
        goals = memory.unexplored | memory.exits
        walk = memory.walk_to(goals.__contains__, over=CLEAR + MONSTER)
        return Task("Arrows to spare.", walk) if 0 < self._kills_on(walk) <= spare else None

    def _choose_a_kill(self) -> Iterator[Task]:
        memory = self._memory
        sure, gambles = self._options()
        while len({gamble.kills[0] for gamble in gambles}) > 1:
            walk = memory.walk_to(lookout_test(memory))
            if not walk:
                sure, gambles = self._options(scouted=True)
                break
            yield Task("Scouting before I risk an arrow.", walk)
            if self._may_analyse():
                sure, gambles = self._options()
        if sure:
            yield self._attack("This will pay for itself.", sure)
        elif gambles:
            yield self._attack("Risking an arrow.", [best_gamble(memory, gambles)])
        else:
            yield Task("My arrows will not take me to an exit, or to anything new.", [])

    def _options(self, *, scouted: bool = False) -> tuple[list[KillSequence], list[KillSequence]]:
        """Kill sequences that are sure to do good; or, if there are none, those worth a risk.

        One that only breaks even waits for the scouting, which may find a cheaper way in.
        """
        memory = self._memory
        self._postpone_analysis()
        for batch in kill_sequences(ZoneMap(memory, optimistic=False), memory.quiver):
            good = [f for f in batch if f.profit > 0 or (scouted and f.profit == 0 and f.reveals)]
            if sure := [sequence for sequence in batch if sequence.wins] or most_profitable(good):
                return sure, []
        hoped = chain.from_iterable(kill_sequences(ZoneMap(memory, optimistic=True), memory.quiver))
        return [], [sequence for sequence in hoped if sequence.reveals or sequence.wins]

    def _attack(self, purpose: str, choices: list[KillSequence]) -> Task:
        targets = {sequence.kills[0] for sequence in choices}
        return Task(purpose, self._memory.walk_to(targets.__contains__))

    def _kills_on(self, walk: list[Place]) -> int:
        return sum(self._memory.marks.get(place) == MONSTER for place in walk)

    def _postpone_analysis(self) -> None:
        """Tracing zones costs more the more is known, so in a large cave it is done less often."""
        memory = self._memory
        self._exits_known = len(memory.exits)
        self._next_analysis = memory.turn + len(memory.marks) // _CELLS_ANALYSED_A_TURN

    def _may_analyse(self) -> bool:
        memory = self._memory
        return memory.turn >= self._next_analysis or len(memory.exits) > self._exits_known
