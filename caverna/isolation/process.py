"""One agent's process as the referee sees it: messages in, replies out, and its limits held."""

import contextlib
import os
import signal
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from caverna.isolation.limits import Fault, Limits, ended_early, out_of_memory, out_of_time
from caverna.isolation.linux.affinity import Affinity
from caverna.isolation.linux.launcher import Launcher
from caverna.isolation.linux.process_control import ForkServerLost, Request
from caverna.isolation.linux.process_pipes import AgentPipes
from caverna.isolation.linux.process_table import cpu_seconds
from caverna.isolation.linux.process_tree import SECONDS_BETWEEN_SAMPLES, Usage, kill_group
from caverna.isolation.protocol import Message, to_line
from caverna.isolation.time_bank import Budget, Clock, start_clock, turn_clock

_SECONDS_TO_LEAVE = 0.5
_SECONDS_STOPPED = 10
_SECONDS_IN_DOUBT = 2
"""After so long a wait, a reply with text in front of it was no quotation."""
_POLL_MILLISECONDS = 1000 * SECONDS_BETWEEN_SAMPLES


class AgentProcess:
    """With no `command`, the process hosts a Python agent."""

    def __init__(
        self,
        launcher: Launcher,
        *,
        folder: Path,
        command: Sequence[str] = (),
        limits: Limits,
        log: Callable[[bytes], None],
    ) -> None:
        self.seconds = 0.0
        """The CPU time of its last answer, with all that it computed since the one before."""
        self.ended = False
        """It and all its descendants are gone."""
        self._limits, self._python, self._control = limits, not command, launcher.control
        self._clock, self._turn_clock = start_clock(limits), turn_clock(limits)
        self._leader_seconds = self._other_seconds = self._charged = self._stopped_seconds = 0.0
        self._news: dict[str, Any] = {}
        self._pipes = AgentPipes(log, self._control.socket.fileno())
        order = {"folder": str(folder), "command": command, "memory_mb": limits.memory_mb}
        try:
            self._control.start_agent(order, self._pipes.theirs)
            while "pid" not in self._news:
                self._read_news()
        except BaseException:
            self._pipes.close()
            raise
        finally:
            for descriptor in self._pipes.theirs:
                os.close(descriptor)
        self._pid: int = self._news["pid"]
        self._affinity = Affinity(self._pid)
        self._sampled_at = time.monotonic()

    def send(self, message: Message | bytes) -> None:
        """Does not wait, so several agents can think at once."""
        self._pipes.write(message if isinstance(message, bytes) else to_line(message))

    def receive(self) -> Message:
        """The next reply. The first has the time to start, and the others that of a turn.

        An agent that ends or passes a limit is a `Fault`, and then none of its processes is left.
        """
        clock = self._clock
        in_time = self._wait(self._has_answered, clock)
        if self._news.get("exit_code") == 0:
            self._pipes.accept_reply_after_text()
        if in_time and self._pipes.replies and not self._news.get("too_large"):
            self._clock = self._turn_clock
            self._affinity.count_answer()
            return self._pipes.replies.popleft()
        raise self._death() if in_time or self._news.get("too_large") else self._late(clock)

    def finish(self) -> None:
        """Close its input, and give it a moment to end by itself."""
        self._pipes.close_input()
        self._wait_for_end()

    def kill(self) -> None:
        """Does not wait, and may be called from any thread."""
        if not self.ended:
            self._control.send(Request.END)

    def close(self) -> None:
        try:
            self.kill()
            while not self.ended:
                self._read_news()
        finally:
            self._affinity.release(agent_ended=True)
            self._pipes.close()

    def _has_answered(self) -> bool:
        return bool(self._pipes.replies) and not self._pipes.unsent

    def _wait(self, done: Callable[[], bool], clock: Clock) -> bool:
        """Wait until `done` or until the agent ends, and charge it. False if its time ran out."""
        waited = 0.0
        over = self.ended or done()
        while True:
            if not over and self._pipes.pump(_POLL_MILLISECONDS):
                self._read_news()
            over = self.ended or done()
            if time.monotonic() - self._sampled_at >= SECONDS_BETWEEN_SAMPLES:
                waited += self._sample(idle_counts=not over)
                if waited > min(_SECONDS_IN_DOUBT, clock.waiting.left):
                    self._pipes.accept_reply_after_text()
                over = self.ended or done()
            if not self.ended:
                self._leader_seconds = cpu_seconds(self._pid) or self._leader_seconds
            seconds = self._leader_seconds + self._other_seconds - self._charged
            late = seconds > clock.computing.left or (waited > clock.waiting.left and not over)
            if over or late:
                self.seconds = seconds
                self._charged += seconds
                if not late:
                    clock.computing.charge(seconds)
                    clock.waiting.charge(waited)
                return not late

    def _sample(self, *, idle_counts: bool) -> float:
        """Have the fork server measure the tree. Returns the time to charge as waiting."""
        self._affinity.release(agent_ended=self.ended)
        self._control.send(Request.SAMPLE)
        while not self.ended and "usage" not in self._news:
            if self._pipes.pump(None):
                self._read_news()
        self._sampled_at = time.monotonic()
        if self.ended:
            return 0
        self._other_seconds, running, stopped = Usage(*self._news.pop("usage"))
        if running or not idle_counts:
            return 0
        # A sample counts for one period however late it is, so a pause of any length is free.
        if stopped:
            self._stopped_seconds += SECONDS_BETWEEN_SAMPLES
            if self._stopped_seconds < _SECONDS_STOPPED:
                return 0
            self._control.send(Request.CONTINUE)  # it may have stopped itself
        return SECONDS_BETWEEN_SAMPLES

    def _read_news(self) -> None:
        try:
            self._news |= self._control.read()
        except ForkServerLost:
            self.ended = True
            if "pid" in self._news:
                kill_group(self._news["pid"])
            raise
        if "exit_code" in self._news:
            self.ended = True
            self._pipes.drain()

    def _wait_for_end(self) -> None:
        self._wait(lambda: False, Clock(Budget(_SECONDS_TO_LEAVE), Budget(_SECONDS_TO_LEAVE)))

    def _death(self) -> Fault:
        if self._news["too_large"]:
            return out_of_memory(self._limits.memory_mb)
        return ended_early(self._news["exit_code"])

    def _late(self, clock: Clock) -> Fault:
        busy = self.seconds > clock.computing.left
        if self._python and not self.ended and not self._pipes.replies:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGUSR2)  # it logs its stack, and ends
            self._wait_for_end()
        self.close()
        starting = clock is not self._turn_clock
        return out_of_time(self._limits, starting=starting, busy=busy, python=self._python)
