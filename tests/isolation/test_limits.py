"""Time and memory, charged to real processes. No result here may depend on the machine's load."""

import os
import threading
import time

import psutil
import pytest

from caverna.isolation import process as process_module
from caverna.isolation.limits import Fault
from tests.isolation.programs import agent, ask
from tests.tournament.contest import wait_until

pytestmark = pytest.mark.usefixtures("slow_launcher_kind")


def needs_fork_server():
    if os.environ["CAVERNA_ISOLATION"] != "fork":
        pytest.skip("needs Linux's fork server")


def fault_of(turn="pass", *, turns=1, **options):
    with pytest.raises(Fault) as caught, agent(turn, **options) as process:
        for _ in range(turns):
            ask(process)
    return caught.value


WAYS_TO_COMPUTE = {
    "itself": "compute(0.3)",
    "a thread": "t = threading.Thread(target=compute, args=[0.3]); t.start(); t.join()",
    "a child": "python('while True: pass').wait()",
    "an orphan": """
        python("import subprocess, sys; subprocess.Popen([sys.executable, '-c', 'while 1: 0'])")
        time.sleep(60)
    """,
}
WAYS_TO_FORK = {
    "short children": "for _ in range(40): os.waitpid(in_child(compute, 0.01), 0)",
    "children that nobody waits for": """
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        while True:
            ended, held = os.pipe()
            in_child(compute, 0.06)
            os.close(held), os.read(ended, 1), os.close(ended)
    """,
}


@pytest.mark.parametrize("way", WAYS_TO_COMPUTE | WAYS_TO_FORK)
def test_the_whole_tree_is_charged(way):
    if way in WAYS_TO_FORK:
        needs_fork_server()
    fault = fault_of((WAYS_TO_COMPUTE | WAYS_TO_FORK)[way], turn_seconds=0.15, bank_seconds=0)
    assert fault.kind == "busy"
    assert str(fault).startswith("out of time (0.15 s a turn, 0 s in the bank)")


def test_a_turn_is_charged_its_cpu_time_and_not_its_sleep():
    with agent("compute(0.1); time.sleep(0.4)", turn_seconds=0.3, bank_seconds=0) as process:
        ask(process)
        assert 0.07 < process.seconds < 0.3


def test_the_bank_pays_for_long_turns_until_it_is_empty():
    with agent("compute(0.25)", turn_seconds=0.1, bank_seconds=0.38) as process:
        ask(process), ask(process)
        with pytest.raises(Fault, match="still computing"):
            ask(process)
        assert process.ended


def test_sleeping_has_a_bank_of_its_own():
    assert (
        fault_of("time.sleep(0.4)", turns=200, turn_seconds=0.02, bank_seconds=0).kind == "asleep"
    )


@pytest.mark.parametrize("start", ["compute(60)", "time.sleep(600)"])
def test_starting_has_a_limit(start):
    fault = fault_of(start=start, start_seconds=0.1)
    assert (fault.kind, str(fault)) == ("slow-start", "it was not ready within 0.1 s.")


def test_each_seat_pays_for_itself_also_in_the_others_turn(tmp_path):
    go, done = tmp_path / "go", tmp_path / "done"
    start = f"""
        def ponder():
            while not os.path.exists({str(go)!r}): time.sleep(0.01)
            compute(0.3), open({str(done)!r}, 'w')
        threading.Thread(target=ponder).start()
    """
    limits = {"turn_seconds": 0.2, "bank_seconds": 0}
    with agent(start=start, **limits) as pondering, agent(**limits) as other:
        go.touch()
        wait_until(done.exists)
        ask(other)
        with pytest.raises(Fault, match="still computing"):
            ask(pondering)
        assert ask(other) and other.seconds < 0.1


@pytest.mark.unix
def test_an_agent_that_someone_has_paused_loses_no_time():
    with agent(turn_seconds=0.05, bank_seconds=0) as process:
        (paused := psutil.Process(process.pid)).suspend()
        resume = threading.Timer(1.8, paused.resume)
        resume.start()
        try:
            assert ask(process)
        finally:
            resume.join()


def test_a_pause_of_the_referee_counts_as_one_sample(monkeypatch):
    with agent("time.sleep(0.3)", turn_seconds=0.5, bank_seconds=0) as process:
        real, jumps = time.monotonic, iter(range(0, 10**12, 3600))
        monkeypatch.setattr(time, "monotonic", lambda: real() + next(jumps))
        assert ask(process)


@pytest.mark.unix
def test_an_agent_that_keeps_stopping_itself_cannot_hold_a_match_up(monkeypatch):
    monkeypatch.setattr(process_module, "_SECONDS_STOPPED", 0.1)
    with agent("os.kill(os.getpid(), signal.SIGSTOP)") as process:
        assert ask(process)
    again = "while True: os.kill(os.getpid(), signal.SIGSTOP)"
    assert fault_of(again, turn_seconds=0.05, bank_seconds=0).kind == "asleep"


ROOMY = {"memory_mb": 80, "bank_seconds": 60}
TOO_LARGE = {
    "at once, and gone by the answer": "b'x' * 200_000_000",
    "bit by bit": "held = [b'x' * 10**7 + bytes(n) for n in range(20)]; time.sleep(600)",
    "over its children": """
        for _ in range(4): python("import time; held = b'x' * 30_000_000; time.sleep(600)")
        time.sleep(600)
    """,
}
SMALL_ENOUGH = {
    "shared by children": """
        table = b'x' * 50_000_000
        for pid in [in_child(time.sleep, 0.4) for _ in range(4)]: os.waitpid(pid, 0)
    """,
    "reserved": "room = mmap.mmap(-1, 1 << 30); time.sleep(0.2)",
    "idle threads": """
        for _ in range(40): threading.Thread(target=time.sleep, args=[9], daemon=True).start()
        time.sleep(0.2)
    """,
}


@pytest.mark.parametrize("way", TOO_LARGE)
def test_too_much_memory_forfeits(way):
    if way.startswith("at once") and os.name != "nt":
        needs_fork_server()  # psutil tells a peak only on Windows
    fault = fault_of(TOO_LARGE[way], **ROOMY)
    assert (fault.kind, str(fault)) == ("memory", "out of memory: it used more than 80 MB.")


@pytest.mark.parametrize("way", SMALL_ENOUGH)
def test_only_memory_in_use_counts_and_only_once(way):
    if way.startswith("shared") and os.name == "nt":
        pytest.skip("needs Unix")
    with agent(SMALL_ENOUGH[way], **ROOMY) as process:
        assert ask(process)


def test_a_file_cannot_grow_past_a_gigabyte(capsys):
    needs_fork_server()
    grow = "with open('large', 'wb') as file: file.truncate({})"
    with agent(grow.format(1 << 30)) as process:
        assert ask(process)
    assert fault_of(grow.format((1 << 30) + 1)).kind == "exit"
    assert "File too large" in capsys.readouterr().out
