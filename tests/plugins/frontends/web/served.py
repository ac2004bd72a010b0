"""A real `caverna` command with `--renderer web`."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.command import CAVERNA


def python_as_browser(code):
    """A value for BROWSER. The code gets the address in `sys.argv`, and must hold no : or ;."""
    return f'"{Path(sys.executable).as_posix()}" -c "{code}" %s'


@contextmanager
def served(*arguments, browser="pass", renderer="web", **options):
    """The process, with the `address` that it printed."""
    with subprocess.Popen(
        [CAVERNA, *map(str, arguments), "--renderer", renderer],
        env=os.environ | {"BROWSER": python_as_browser(browser)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        **options,
    ) as process:
        try:
            line = process.stdout.readline()
            found = re.search(r"http://\S+", line)
            assert found, line + process.stdout.read()
            process.address = found[0]
            yield process
        finally:
            process.kill()
