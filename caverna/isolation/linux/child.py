"""The referee's end of a forked agent: its three pipes, and the fork server's news of it."""

import contextlib
import os
import select
import signal
from typing import Any

from caverna.isolation.launcher import Child, LauncherLost, Log
from caverna.isolation.linux.affinity import Affinity
from caverna.isolation.linux.control import Control, Request
from caverna.isolation.linux.process_table import cpu_seconds
from caverna.isolation.linux.process_tree import kill_group
from caverna.isolation.protocol import MAX_LINE
from caverna.isolation.usage import Activity

_CHUNK = 1 << 16


class ForkedChild(Child):
    def __init__(self, control: Control, order: dict[str, Any], log: Log) -> None:
        super().__init__(log)
        self._control = control
        self._news: dict[str, Any] = {"seconds": 0.0}
        self._leader_seconds = 0.0
        self._unsent = b""
        their_inbox, self._inbox = os.pipe()
        outbox, their_outbox = os.pipe()
        printed, their_printed = os.pipe()
        self._open, self._printed = {self._inbox, outbox, printed}, printed
        self._readers = {outbox: self._take_output, printed: log}
        self._poll = select.poll()
        for descriptor in self._open:
            os.set_blocking(descriptor, False)
        # In this order, all that was printed before a reply is read together with the reply.
        for descriptor in (outbox, printed, control.socket.fileno()):
            self._poll.register(descriptor, select.POLLIN)
        theirs = their_inbox, their_outbox, their_printed
        try:
            control.start_agent(order, theirs)
            while "pid" not in self._news:
                self._read_news()
        except BaseException:
            self._close_pipes()
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        self._pid: int = self._news["pid"]
        self._affinity = Affinity(self._pid)

    def write(self, data: bytes) -> None:
        self._affinity.count_turn()
        self._write(data)

    @property
    def all_written(self) -> bool:
        return not self._unsent

    def wait(self, seconds: float) -> None:
        news = False
        for descriptor, _ in self._poll.poll(1000 * seconds):
            if descriptor in self._readers:
                self._read(descriptor)
            elif descriptor == self._inbox:
                self._write(b"")
            else:
                news = True
        # A second reply may have come since the poll, and what was printed before it is still due.
        if len(self.replies) > 1 and self._printed in self._readers:
            self._read(self._printed)
        if news:
            self._read_news()

    def cpu_seconds(self) -> float:
        if self.exit_code is None:
            self._leader_seconds = cpu_seconds(self._pid) or self._leader_seconds
        others: float = self._news["seconds"]
        return self._leader_seconds + others

    def sample(self) -> Activity:
        self._affinity.release(agent_ended=self.exit_code is not None)
        self._control.send(Request.SAMPLE)
        while self.exit_code is None and "activity" not in self._news:
            self.wait(1)
        activity: Activity = self._news.pop("activity", "waiting")
        return activity

    def resume(self) -> None:
        self._control.send(Request.CONTINUE)

    def ask_for_stack(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(self._pid, signal.SIGUSR2)

    def close_input(self) -> None:
        self._close(self._inbox)

    def kill(self) -> None:
        if self.exit_code is None:
            self._control.send(Request.END)

    def close(self) -> None:
        try:
            self.kill()
            while self.exit_code is None:
                self._read_news()
        finally:
            self._affinity.release(agent_ended=True)
            self._close_pipes()

    def _read_news(self) -> None:
        try:
            self._news |= self._control.read()
        except LauncherLost:
            self.exit_code = -signal.SIGKILL
            if "pid" in self._news:
                kill_group(self._news["pid"])
            raise
        if "exit_code" in self._news:
            self.exit_code, self.too_large = self._news["exit_code"], self._news["too_large"]
            self._drain()

    def _write(self, data: bytes) -> None:
        """What the pipe does not take at once is written by `wait`."""
        was_full, data = bool(self._unsent), self._unsent + data
        try:
            self._unsent = data[os.write(self._inbox, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent = b""
        if self._unsent:
            self._poll.register(self._inbox, select.POLLOUT)
        elif was_full:
            self._poll.unregister(self._inbox)

    def _read(self, descriptor: int) -> bool:
        try:
            data = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return False
        if data:
            self._readers[descriptor](data)
        else:
            del self._readers[descriptor]
            self._close(descriptor)
        return bool(data)

    def _drain(self) -> None:
        """Read what an agent that has ended left behind."""
        for descriptor in list(self._readers):
            for _ in range(MAX_LINE // _CHUNK):  # as much as a pipe can hold
                if not self._read(descriptor):
                    break
        self._take_output(b"")

    def _close(self, descriptor: int) -> None:
        if descriptor in self._open:
            self._open.remove(descriptor)
            with contextlib.suppress(KeyError):
                self._poll.unregister(descriptor)
            os.close(descriptor)

    def _close_pipes(self) -> None:
        while self._open:
            os.close(self._open.pop())
