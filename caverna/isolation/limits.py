"""What an agent may use in one match, and the ways in which it can forfeit."""

import re
import signal
from dataclasses import dataclass
from typing import Literal

from caverna.engine.controller import Forfeit

FaultKind = Literal[
    "syntax-error",
    "exception",
    "exit",
    "crash",
    "slow-start",
    "busy",
    "asleep",
    "stdin",
    "memory",
    "bad-action",
    "unusable",
]


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What an agent may use in one match. Seconds are CPU time, of all its processes together."""

    start_seconds: float = 10
    """For loading the agent."""
    turn_seconds: float = 1
    """For each turn."""
    bank_seconds: float = 10
    """Pays for the turns that take longer than `turn_seconds`."""
    memory_mb: int = 1024
    """Memory in use, in which a page that its processes share counts once."""


class Fault(Forfeit):
    """A forfeit with a kind, by which reports count it."""

    def __init__(self, kind: FaultKind, reason: str) -> None:
        # An object's address would make the same fault read differently in every run.
        super().__init__(re.sub(r" at 0x[0-9a-fA-F]+>", ">", reason))
        self.kind = kind


def cannot_run(program: str, error: OSError) -> Fault:
    return Fault("unusable", f"cannot run {program}: {error.strerror}.")


def out_of_memory(megabytes: int) -> Fault:
    return Fault("memory", f"out of memory: it used more than {megabytes} MB.")


def out_of_time(limits: Limits, *, starting: bool, busy: bool, python: bool) -> Fault:
    if starting:
        return Fault("slow-start", f"it was not ready within {limits.start_seconds:g} s.")
    late = f"out of time ({limits.turn_seconds:g} s a turn, {limits.bank_seconds:g} s in the bank)"
    if busy:
        return Fault("busy", f"{late} while still computing, as in an endless loop.")
    advice = "" if python else " Is each reply JSON, on a line to itself, and flushed?"
    return Fault("asleep", f"{late} while sleeping or waiting.{advice}")


def ended_early(exit_code: int) -> Fault:
    if exit_code >> 28 == 0xC:  # Windows has no signals, and gives such a status for a crash
        return Fault("crash", f"it crashed with status 0x{exit_code:X}.")
    if exit_code >= 0:
        return Fault("exit", f"it exited with status {exit_code} before the match was over.")
    names = {number.value: number.name for number in signal.Signals}
    return Fault("crash", f"it crashed with {names.get(-exit_code, f'signal {-exit_code}')}.")
