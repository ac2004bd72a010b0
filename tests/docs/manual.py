"""Runs a page's examples in order, in the current folder: `python manual.py PAGE`.

A block whose first line is a comment with a file name becomes that file. Other Python runs. In a
console block each `$` line runs, and must print the lines under it; `...` ends a line early.
"""

import re
import subprocess
import sys
from pathlib import Path

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"[#;] ([\w/-]+\.\w+)\n")


def run_page(page):
    namespace = {"__name__": "__main__"}
    sys.path.insert(0, str(Path.cwd()))
    for language, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if name := _FILE_NAME.match(text):
            Path(name[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(name[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), namespace)
        elif language == "console":
            for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                run_command(*example.splitlines())


def run_command(command, *shown):
    done = subprocess.run(command, shell=True, input="", capture_output=True, encoding="utf-8")
    printed = done.stdout + done.stderr
    # Other statuses are answers too, where the page shows the answer.
    assert done.returncode in ((0, 1, 2) if shown else (0,)), f"{command}\n{printed}"
    for line in shown:
        assert line.removesuffix("...") in printed, f"{command} lacks {line!r}:\n{printed}"


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))
