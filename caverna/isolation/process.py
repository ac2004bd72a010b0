"""One agent's process as the referee sees it: messages in, replies out, and its limits held."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from caverna.isolation.launcher import Command, Launcher, Log
from caverna.isolation.libraries import SECONDS_TO_IMPORT
from caverna.isolation.limits import Fault, Limits, ended_early, out_of_memory, out_of_time
from caverna.isolation.protocol import Message, to_line
from caverna.isolation.python_protocol import Imports
from caverna.isolation.usage import SECONDS_BETWEEN_SAMPLES

_SECONDS_TO_LEAVE = 0.5
_SECONDS_STOPPED = 10


@dataclass(slots=True)
class TimeBank:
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
class _TimeLeft:
    """Neither part depends on how busy the machine is."""

    computing: TimeBank
    """For the CPU time of all the agent's threads and processes."""
    waiting: TimeBank
    """For the time in which none of them is computing or queueing for a processor."""

    @classmethod
    def of(cls, free: float, bank: float = 0) -> "_TimeLeft":
        """An agent may wait twice as long as it may compute, and one second more."""
        return cls(TimeBank(free, bank), TimeBank(2 * free, 2 * bank + 1))


class AgentProcess:
    def __init__(
        self,
        launcher: Launcher,
        *,
        folder: Path,
        command: Command,
        limits: Limits,
        log: Log,
    ) -> None:
        self.seconds = 0.0
        """The CPU time of its last answer, with all that it computed since the one before."""
        self._limits, self._python = limits, isinstance(command, Imports)
        self._started = False
        self._turn_time = _TimeLeft.of(limits.turn_seconds, limits.bank_seconds)
        self._charged = self._stopped_seconds = 0.0
        self._child = launcher.start(command, folder=folder, memory_mb=limits.memory_mb, log=log)
        self._sampled_at = time.monotonic()

    @property
    def ended(self) -> bool:
        """It and all its descendants are gone."""
        return self._child.exit_code is not None

    def send(self, message: Message | bytes) -> None:
        """Does not wait, so several agents can think at once."""
        self._child.write(message if isinstance(message, bytes) else to_line(message))

    def receive(self) -> Message:
        """The next reply. The first has the time to start, and the others that of a turn.

        An agent that ends or passes a limit is a `Fault`, and then none of its processes is left.
        """
        if self._started:
            return self._reply(self._turn_time, self._limits)
        limits = self._limits
        if self._python:
            # The host says what Python and the libraries took, before any code of the agent runs.
            # That time is free, so it does not matter whether a fork server had imported them.
            generous = replace(limits, start_seconds=max(limits.start_seconds, SECONDS_TO_IMPORT))
            loaded = self._reply(_TimeLeft.of(generous.start_seconds), generous)
            if "fault" in loaded:
                return loaded
            self._charged = loaded["seconds"]
        reply = self._reply(_TimeLeft.of(limits.start_seconds), limits)
        self._started = True
        return reply

    def finish(self) -> None:
        """Close its input, and give it a moment to end by itself."""
        self._child.close_input()
        self._wait_for_end()

    def kill(self) -> None:
        """Does not wait, and may be called from any thread."""
        self._child.kill()

    def close(self) -> None:
        self._child.close()

    def _reply(self, time_left: _TimeLeft, limits: Limits) -> Message:
        child = self._child
        in_time = self._wait(self._has_answered, time_left)
        if child.too_large:
            child.close()
            raise out_of_memory(limits.memory_mb)
        if not in_time:
            raise self._late(time_left, limits)
        if not child.replies:
            raise ended_early(child.exit_code or 0)
        return child.replies.popleft()

    def _has_answered(self) -> bool:
        return bool(self._child.replies) and self._child.all_written

    def _wait(self, done: Callable[[], bool], time_left: _TimeLeft) -> bool:
        """Wait until `done` or until the agent ends, and charge it. False if its time ran out."""
        child, computing, waiting = self._child, time_left.computing, time_left.waiting
        waited = 0.0
        over = child.exit_code is not None or done()
        while True:
            if not over:
                child.wait(SECONDS_BETWEEN_SAMPLES)
                over = child.exit_code is not None or done()
            if time.monotonic() - self._sampled_at >= SECONDS_BETWEEN_SAMPLES:
                waited += self._sample(idle_counts=not over)
                over = child.exit_code is not None or done()
            seconds = child.cpu_seconds() - self._charged
            late = seconds > computing.left or (waited > waiting.left and not over)
            if over or late:
                self.seconds = seconds
                self._charged += seconds
                if not late:
                    computing.charge(seconds)
                    waiting.charge(waited)
                return not late

    def _sample(self, *, idle_counts: bool) -> float:
        """Measure it, and return the time to charge as waiting."""
        activity = self._child.sample()
        self._sampled_at = time.monotonic()
        if activity == "running" or self.ended or not idle_counts:
            return 0
        # A sample counts for one period however late it is, so a pause of any length is free.
        if activity == "stopped":
            self._stopped_seconds += SECONDS_BETWEEN_SAMPLES
            if self._stopped_seconds < _SECONDS_STOPPED:
                return 0
            self._child.resume()  # it may have stopped itself
        return SECONDS_BETWEEN_SAMPLES

    def _wait_for_end(self) -> None:
        moment = _TimeLeft(TimeBank(_SECONDS_TO_LEAVE), TimeBank(_SECONDS_TO_LEAVE))
        self._wait(lambda: False, moment)

    def _late(self, time_left: _TimeLeft, limits: Limits) -> Fault:
        busy = self.seconds > time_left.computing.left
        if self._python and not self.ended and not self._child.replies:
            self._child.ask_for_stack()
            self._wait_for_end()
        self.close()
        return out_of_time(limits, starting=not self._started, busy=busy, python=self._python)
