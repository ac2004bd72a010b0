"""One tournament on the machine as it is, and again beside three busy processes a core.

python -m tests.benchmarks.bench_tournament_load [--no-sandbox]
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.tournament.contest import CORRIDOR, WANDERER, timeless, tournament, write

RULES = ("--seed", 1, "--turn-seconds", 0.2, "--bank-seconds", 0, "--memory-mb", 150)
AGENT = """import os, time
def compute(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
def act(observation):
    {}
    return 'right'
"""
TURNS = {
    "half": "compute(0.1)",
    "nearly-all": "compute(0.17)",
    "just-over": "compute(0.23)",
    "child-half": "os.wait() if os.fork() else (compute(0.1), os._exit(0))",
    "child-over": "os.wait() if os.fork() else (compute(0.4), os._exit(0))",
    "naps": "time.sleep(0.2)",
    "hangs": "time.sleep(600)",
    "loops": "while True: pass",
}
# While it loads: in a virtual machine, touching so much for the first time can outlast a turn.
HOLDS_MUCH = "held = b'x' * 200_000_000\n" + AGENT.format("compute(0.1)")
SPIN = "import time\nend = time.time() + 120\nwhile time.time() < end: pass"


def play(folder, out):
    began = time.monotonic()
    report = tournament(folder, *RULES, *sys.argv[1:], out=out)
    print(f"{out}: {time.monotonic() - began:.1f} s")
    return timeless(report)


def main():
    agents = {f"agents/{name}.py": AGENT.format(turn) for name, turn in TURNS.items()}
    agents |= {"agents/holds-much.py": HOLDS_MUCH, "agents/wanders.py": WANDERER}
    files = agents | {"maps/corridor.cave": CORRIDOR}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as spinners:
        folder = write(Path(scratch), files)
        idle = play(folder, "idle")
        for _ in range(3 * os.cpu_count()):
            # Each in a session of its own, or the scheduler would treat them as one.
            spinner = subprocess.Popen([sys.executable, "-c", SPIN], start_new_session=True)
            spinners.callback(spinners.enter_context(spinner).kill)
        busy = play(folder, "busy")
    for one, other in zip(idle, busy, strict=True):
        endings = [
            f"{each['fault'] or each['outcome']} at {each['turns']}" for each in (one, other)
        ]
        print(f"  {one['agent']:12} {endings[0]:14} {endings[1]}")
    print("every match is the same" if idle == busy else "the matches DIFFER")
    sys.exit(idle != busy)


if __name__ == "__main__":
    main()
