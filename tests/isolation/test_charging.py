"""The exact arithmetic of the limits, with a made-up process. test_limits.py has real ones."""

import signal
from collections import deque
from types import SimpleNamespace

import pytest

from caverna.isolation import process as process_module
from caverna.isolation.limits import Fault, Limits, ended_early
from caverna.isolation.process import AgentProcess, TimeBank
from caverna.isolation.python_protocol import Imports
from caverna.isolation.usage import Memory, Meter

MB = 1 << 20
READY = ("answers", 0)


class Scripted:
    """Each wait takes a step of its script: what it does, and the CPU time that this uses."""

    all_written = True

    def __init__(self, steps):
        self.steps, self.replies, self.asked = deque(steps), deque(), []
        self.exit_code, self.too_large = None, False
        self.now = self.used = 0

    def wait(self, seconds):
        self.doing, used = self.steps.popleft() if self.steps else ("waiting", 0)
        self.now += 0 if self.doing == "prints" else 2 * seconds
        self.used += used
        self.too_large = self.doing == "swells"
        if self.doing == "answers":
            self.replies.append({"seconds": self.used})
        elif self.doing == "fails":
            self.replies.append({"fault": "exception"})
        elif self.doing == "exits":
            self.exit_code = 0

    def cpu_seconds(self):
        return self.used

    def sample(self):
        return self.doing

    def resume(self):
        self.asked.append("resume")

    def ask_for_stack(self):
        self.asked.append("stack")

    def close(self):
        self.exit_code = -9


@pytest.fixture
def play(monkeypatch):
    def play(*steps, command=("program",), **limits):
        """The seconds charged for each answer in the script, and then the forfeit's kind."""
        play.child = child = Scripted(steps)
        monkeypatch.setattr(process_module, "time", SimpleNamespace(monotonic=lambda: child.now))
        launcher = SimpleNamespace(start=lambda *_, **__: child)
        limits = Limits(**{"start_seconds": 2, "turn_seconds": 1, "bank_seconds": 4} | limits)
        process = AgentProcess(launcher, folder=None, command=command, limits=limits, log=print)
        charged = []
        try:
            while child.steps:
                process.receive()
                charged.append(process.seconds)
        except Fault as fault:
            assert process.ended
            play.reason = str(fault)
            charged.append(fault.kind)
        return charged

    return play


def answers(*seconds):
    return [("answers", each) for each in seconds]


def idles(samples, doing="waiting"):
    return [(doing, 0)] * samples + [("answers", 0)]


def test_the_bank_is_charged_only_what_a_turn_takes_beyond_its_own_time():
    bank = TimeBank(free=1, bank=10)
    for seconds, left in [(0.5, 10), (1, 10), (3, 8), (1.5, 7.5), (9, 0)]:
        bank.charge(seconds)
        assert (bank.bank, bank.left) == (left, 1 + left)


def test_an_agent_may_use_its_time_exactly_and_no_more(play):
    assert play(*answers(2, 3, 3, 1, 1.25)) == [2, 3, 3, 1, "busy"]
    assert play.reason.startswith("out of time (1 s a turn, 4 s in the bank) while still comp")
    assert play(*answers(2.25)) == ["slow-start"]
    assert play.reason == "it was not ready within 2 s."


def test_waiting_may_take_twice_as_long_and_a_second_more(play):
    assert play(*idles(99), *idles(219)) == [0, 0]  # of 20 samples a second
    assert play(*idles(101)) == ["slow-start"]
    assert play(READY, *idles(221)) == [0, "asleep"]
    assert play.reason.endswith("waiting. Is each reply JSON, on a line to itself, and flushed?")
    assert play(READY, *idles(130), *idles(129), *idles(43)) == [0, 0, 0, "asleep"]


def test_neither_printing_nor_the_sample_taken_with_an_answer_counts_as_waiting(play):
    assert play(READY, *idles(1000, "prints")) == [0, 0]
    assert play(*answers(*[0] * 99), *idles(19), turn_seconds=0.001, bank_seconds=0) == [0] * 100


def test_queueing_for_a_processor_is_free(play):
    assert play(READY, *idles(1000, "running")) == [0, 0]


def test_being_stopped_is_free_for_ten_seconds_and_then_counts_as_waiting(play):
    assert play(READY, *idles(198, "stopped")) == [0, 0] and not play.child.asked
    assert play(READY, *idles(415, "stopped")) == [0, 0] and "resume" in play.child.asked
    assert play(READY, *idles(425, "stopped")) == [0, "asleep"]


def test_a_python_agent_does_not_pay_for_python_and_its_libraries(play):
    assert play(*answers(100, 2, 1), command=Imports()) == [2, 1]
    assert play(*answers(100, 2.25), command=Imports()) == ["slow-start"]
    assert play(("fails", 1), command=Imports()) == [1]
    assert play(*answers(121, 0), command=Imports()) == ["slow-start"]
    assert play(*answers(150, 0), command=Imports(), start_seconds=200) == [0]


def test_only_a_python_agent_that_has_not_answered_is_asked_where_it_is(play):
    assert play(READY, READY, *idles(300), command=Imports()) == [0, "asleep"]
    assert play.child.asked == ["stack"] and play.reason.endswith("sleeping or waiting.")
    assert len(play.child.steps) < 75  # it was given half a second to tell
    assert play(READY, ("running", 9)) == [0, "busy"] and not play.child.asked
    assert play(*answers(0, 0, 9), command=Imports()) == [0, "busy"] and not play.child.asked


def test_ending_and_too_much_memory(play):
    assert play(READY, ("exits", 0)) == [0, "exit"]
    assert play.reason == "it exited with status 0 before the match was over."
    assert play(READY, ("swells", 9), memory_mb=70) == [0, "memory"]
    assert play.reason == "out of memory: it used more than 70 MB."


@pytest.mark.parametrize(
    ("code", "kind", "text"),
    [
        (0, "exit", "status 0 before"),
        (-signal.SIGSEGV, "crash", "with SIGSEGV."),
        (-99, "crash", "with signal 99."),
        (0xC0000005, "crash", "with status 0xC0000005."),
    ],
)
def test_how_an_end_is_named(code, kind, text):
    assert ended_early(code).kind == kind and text in str(ended_early(code))


def test_a_reason_has_no_address_in_it():
    assert str(Fault("exception", "<A at 0x7f0a> <B at 0x00AF>")) == "<A> <B>"


def test_the_time_of_a_process_that_has_ended_is_kept_and_counts_once():
    meter = Meter(50)
    assert meter.seconds == 0
    for seconds, ended, total in [({1: 1, 2: 2}, 0, 3), ({1: 2}, 0, 4), ({1: 2}, 3, 5), ({}, 0, 5)]:
        meter.add_time(seconds, ended=ended)
        assert meter.seconds == total
    meter.add_time({1: 9, 2: 9})
    assert meter.seconds == 18


@pytest.mark.parametrize(
    ("shares", "too_large"),
    [([25] * 9, False), ([26, 26, 25, 26, 26], False), ([26, 26], False), ([26, 26, 26], True)],
)
def test_processes_may_pass_the_limit_together_for_two_samples(shares, too_large):
    meter = Meter(50)
    for share in shares:
        meter.add_memory(dict.fromkeys([1, 2], Memory(40 * MB, 40 * MB)), lambda _, s=share: s * MB)
    assert meter.too_large is too_large


@pytest.mark.parametrize(("peak", "too_large"), [(50 * MB, False), (50 * MB + 1, True)])
def test_one_process_may_never_pass_the_limit(peak, too_large):
    meter = Meter(50)
    meter.add_memory({}, None)
    meter.add_memory({1: Memory(MB, peak)}, None)
    assert meter.too_large is too_large
