"""Twenty sandboxed matches of an agent whose library takes a second to import.

python -m tests.benchmarks.bench_tournament_libraries [--against OTHER/bin/caverna]
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from tests.command import CAVERNA
from tests.tournament.contest import CORRIDOR, ROAD, write

LIBRARY = "import time\nend = time.process_time() + 1\nwhile time.process_time() < end: pass\n"
COMMAND = "tournament --agent agent.py --maps m.cave --out out --seeds 20 --sandbox --json"


def cpu_seconds(caverna, jobs):
    with tempfile.TemporaryDirectory() as folder:
        files = {"site/slow.py": LIBRARY, "agent.py": f"import slow\n{ROAD}", "m.cave": CORRIDOR}
        write(Path(folder), files)
        before = sum(os.times()[2:4])
        printed = subprocess.check_output(
            [caverna, *COMMAND.split(), "--jobs", str(jobs)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": f"{folder}/site"},
        )
    assert [match["outcome"] for match in json.loads(printed)["matches"]] == ["won"] * 20
    return sum(os.times()[2:4]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=os.path.abspath, help="another installation's command")
    other = parser.parse_args().against
    for jobs in 1, 2:
        print(f"--jobs {jobs}: {cpu_seconds(CAVERNA, jobs):.1f} s of CPU (target: under 5)")
    if other:
        print(f"the other, --jobs 2: {cpu_seconds(other, 2):.1f} s")


if __name__ == "__main__":
    main()
