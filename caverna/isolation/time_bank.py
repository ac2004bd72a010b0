"""How much time an agent has left. Nothing here depends on how busy the machine is."""

from dataclasses import dataclass

from caverna.isolation.limits import Limits

_WAITING_FACTOR = 2
_WAITING_EXTRA_SECONDS = 1


@dataclass(slots=True)
class Budget:
    """So many seconds for each answer, and a bank that pays for the answers that take longer."""

    free: float
    bank: float = 0

    @property
    def left(self) -> float:
        return self.free + self.bank

    def charge(self, seconds: float) -> None:
        if seconds > self.free:
            self.bank = max(self.left - seconds, 0)


@dataclass(slots=True)
class Clock:
    computing: Budget
    """For the CPU time of all the agent's threads and processes."""
    waiting: Budget
    """For the time in which none of them is computing or queueing for a processor."""


def start_clock(limits: Limits) -> Clock:
    return _clock(limits.start_seconds, 0)


def turn_clock(limits: Limits) -> Clock:
    return _clock(limits.turn_seconds, limits.bank_seconds)


def _clock(free: float, bank: float) -> Clock:
    waiting = Budget(_WAITING_FACTOR * free, _WAITING_FACTOR * bank + _WAITING_EXTRA_SECONDS)
    return Clock(Budget(free, bank), waiting)
