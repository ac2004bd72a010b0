"""What to do next: see all that is free, kill where it pays, scout, and only then gamble."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from caverna_explorer.chart import Chart
from caverna_explorer.forays import Foray, best_bargains, forays
from caverna_explorer.memory import CLEAR, MONSTER, Memory, Place
from caverna_explorer.odds import best_gamble
from caverna_explorer.scouting import lookout_test

_CELLS_CHARTED_A_TURN = 100
_RESERVE = 10
"""Arrows to keep in hand even where the cave has one for every monster."""


class Errand(NamedTuple):
    purpose: str
    walk: list[Place]
    """It ends at the first monster, with a shot. No walk at all means giving up."""


class Strategy:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._exits_known = 0
        self._rest_until = 0

    def errands(self) -> Iterator[Errand]:
        """Each is chosen when the last is over."""
        while True:
            if errand := self._escape() or self._explore() or self._break_through():
                yield errand
            elif self._memory.quiver:
                yield from self._choose_a_kill()
            else:
                yield Errand("My quiver is empty, and I have seen all that I can walk to.", [])

    def _escape(self) -> Errand | None:
        """Make for an exit, if all that it takes has been seen."""
        memory, purpose = self._memory, "Heading for the exit."
        if not (memory.exits and self._may_chart()):
            return None
        if walk := memory.walk_to(memory.exits.__contains__, over=CLEAR + MONSTER):
            if self._kills_on(walk) <= memory.quiver:
                return Errand(purpose, walk)
            chart = Chart(memory, hopeful=False)
            if chart.home.has_exit:
                return Errand(purpose, memory.walk_to(memory.exits.__contains__))
            for foray in chain.from_iterable(forays(chart, memory.quiver + chart.home.arrows)):
                if foray.wins and memory.quiver < foray.outlay:
                    return Errand("Fetching an arrow.", memory.walk_to(memory.arrows.__contains__))
                if foray.wins:
                    return self._attack(purpose, [foray])
        self._rest()
        return None

    def _explore(self) -> Errand | None:
        memory = self._memory
        wanted = memory.arrows if memory.quiver < memory.monsters_left else set()
        walk = memory.walk_to(
            lambda place: place in memory.mysteries or place in wanted or place in memory.exits
        )
        if not walk:
            return None
        return Errand("Fetching an arrow." if walk[-1] in wanted else "Exploring.", walk)

    def _break_through(self) -> Errand | None:
        """With arrows to spare, shoot whatever stands before the nearest thing unseen."""
        memory = self._memory
        if memory.quiver + memory.arrows_left < memory.monsters_left:
            return None
        spare = memory.quiver - (_RESERVE if memory.quiver < memory.monsters_left else 0)
        if spare <= 0:
            return None
        goals = memory.mysteries | memory.exits
        walk = memory.walk_to(goals.__contains__, over=CLEAR + MONSTER)
        return Errand("Arrows to spare.", walk) if 0 < self._kills_on(walk) <= spare else None

    def _choose_a_kill(self) -> Iterator[Errand]:
        memory = self._memory
        sure, gambles = self._options()
        while len({gamble.kills[0] for gamble in gambles}) > 1:
            walk = memory.walk_to(lookout_test(memory))
            if not walk:
                sure, gambles = self._options(scouted=True)
                break
            yield Errand("Scouting before I risk an arrow.", walk)
            if self._may_chart():
                sure, gambles = self._options()
        if sure:
            yield self._attack("This will pay for itself.", sure)
        elif gambles:
            yield self._attack("Risking an arrow.", [best_gamble(memory, gambles)])
        else:
            yield Errand("My arrows will not take me to an exit, or to anything new.", [])

    def _options(self, *, scouted: bool = False) -> tuple[list[Foray], list[Foray]]:
        """Forays that are sure to do good; or, if there are none, those worth a risk.

        One that only breaks even waits for the scouting, which may find a cheaper way in.
        """
        memory = self._memory
        self._rest()
        for batch in forays(Chart(memory, hopeful=False), memory.quiver):
            good = [f for f in batch if f.profit > 0 or (scouted and f.profit == 0 and f.reveals)]
            if sure := [foray for foray in batch if foray.wins] or best_bargains(good):
                return sure, []
        hoped = chain.from_iterable(forays(Chart(memory, hopeful=True), memory.quiver))
        return [], [foray for foray in hoped if foray.reveals or foray.wins]

    def _attack(self, purpose: str, choices: list[Foray]) -> Errand:
        targets = {foray.kills[0] for foray in choices}
        return Errand(purpose, self._memory.walk_to(targets.__contains__))

    def _kills_on(self, walk: list[Place]) -> int:
        return sum(self._memory.marks.get(place) == MONSTER for place in walk)

    def _rest(self) -> None:
        """Charting costs more the more is known, so in a large cave it is done less often."""
        memory = self._memory
        self._exits_known = len(memory.exits)
        self._rest_until = memory.turn + len(memory.marks) // _CELLS_CHARTED_A_TURN

    def _may_chart(self) -> bool:
        memory = self._memory
        return memory.turn >= self._rest_until or len(memory.exits) > self._exits_known
