"""The referee's end of an agent that was started as a new process.

Windows cannot wait for several pipes at once, so each pipe has a thread. What the threads learn
goes into one queue, as calls for the referee's thread to make.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, Full, Queue

import psutil

from caverna.isolation.launcher import Child, Log
from caverna.isolation.portable.process_group import ProcessGroup
from caverna.isolation.usage import SECONDS_UNWATCHED, Activity, Meter

_CHUNK = 1 << 16
_MOST_NEWS = 64  # an agent that prints more than the referee reads has to wait
_MARK = b"\0"
_SECONDS_FOR_LAST_WORDS = 2
# psutil cannot tell that a process is queueing for a processor, and CPU time grows in steps of up
# to 16 ms. So an agent counts as running for this many samples after its CPU time has grown.
_SAMPLES_STILL_RUNNING = 5


class SpawnedChild(Child):
    def __init__(
        self, group: ProcessGroup, stack_request: Path | None, memory_mb: int, log: Log
    ) -> None:
        super().__init__(log)
        self._group, self._stack_request = group, stack_request
        self._meter, self._measuring = Meter(memory_mb), threading.Lock()
        self._idle_samples, self._is_watched = 0, False
        self._news: Queue[Callable[[], object]] = Queue(_MOST_NEWS)
        self._unsent: Queue[bytes | None] = Queue()
        self._held_output: Queue[bytes] = Queue(1)
        self._gone, self._all_read = threading.Event(), False
        self._deadline: float | None = None
        group.find_members()
        jobs = self._write_input, self._read_output, self._read_log, self._await_end, self._watch
        for job in jobs:
            threading.Thread(target=job, daemon=True).start()

    def write(self, data: bytes) -> None:
        self._unsent.put(data)

    @property
    def all_written(self) -> bool:
        return not self._unsent.unfinished_tasks

    def wait(self, seconds: float) -> None:
        with suppress(Empty):
            self._news.get(timeout=seconds)()
        if self._gone.is_set():
            # A process that could not be found may hold the pipes open for ever.
            self._deadline = self._deadline or time.monotonic() + _SECONDS_FOR_LAST_WORDS
            if self._all_read or time.monotonic() > self._deadline:
                self.exit_code = self._group.leader.returncode

    def cpu_seconds(self) -> float:
        with self._measuring:
            before = self._meter.seconds
            if not self._gone.is_set():
                self._meter.add_time(self._group.seconds())
            if self._meter.seconds > before:
                self._idle_samples = 0
            return self._meter.seconds

    def sample(self) -> Activity:
        self._measure()
        self._idle_samples, self._is_watched = self._idle_samples + 1, True
        if self._gone.is_set() or self._idle_samples <= _SAMPLES_STILL_RUNNING:
            return "running"
        return "stopped" if psutil.STATUS_STOPPED in self._group.statuses() else "waiting"

    def resume(self) -> None:
        self._group.resume()

    def ask_for_stack(self) -> None:
        if self._stack_request:
            with suppress(OSError):
                self._stack_request.touch()

    def close_input(self) -> None:
        self._measure()  # once it has ended, its children can no longer be found through it
        self._unsent.put(None)

    def kill(self) -> None:
        self._group.kill()

    def close(self) -> None:
        if self.exit_code is None:
            self._measure()
            self.kill()
        while self.exit_code is None:
            self.wait(SECONDS_UNWATCHED)
        self._unsent.put(None)
        self._group.close(with_pipes=False)

    def _measure(self) -> None:
        with self._measuring:
            if self._gone.is_set():
                return
            self._group.find_members()
            self._meter.add_memory(self._group.sizes(), self._group.share)
            if self._meter.too_large:
                self.too_large = True
                self.kill()

    def _wake_referee(self) -> None:
        with suppress(Full):
            self._news.put_nowait(lambda: None)

    def _watch(self) -> None:
        """Take the samples while the referee is busy with something else."""
        while not self._gone.wait(SECONDS_UNWATCHED):
            if not self._is_watched:
                self._measure()
                self.cpu_seconds()
            self._is_watched = False

    def _await_end(self) -> None:
        self._group.leader.wait()
        with self._measuring:
            try:
                self._group.end()
            finally:
                self._gone.set()
        self._wake_referee()

    def _write_input(self) -> None:
        with self._group.input as pipe:
            while (data := self._unsent.get()) is not None:
                with suppress(OSError):  # it has closed its input, or has ended
                    while data:
                        data = data[pipe.write(data) :]
                self._unsent.task_done()
                if self.replies:
                    self._wake_referee()

    def _read_output(self) -> None:
        """A reply must not overtake what was logged before it, or lines would get the wrong turn.

        So output is held back, and a mark is sent through the log's pipe to say when it is due.
        """
        with self._group.output as pipe, self._group.log_writer as marks:
            for data in iter(partial(pipe.read, _CHUNK), b""):
                self._held_output.put(data)
                while not marks.write(_MARK):  # the agent has made the pipe non-blocking
                    time.sleep(0.001)

    def _read_log(self) -> None:
        with self._group.log as pipe:
            for data in iter(partial(pipe.read, _CHUNK), b""):
                if logged := data.replace(_MARK, b""):
                    self._news.put(partial(self._log, logged))
                if _MARK in data and not self._held_output.empty():
                    self._news.put(partial(self._take_output, self._held_output.get()))
        self._news.put(self._finish_reading)

    def _finish_reading(self) -> None:
        self._take_output(b"")
        self._all_read = True
