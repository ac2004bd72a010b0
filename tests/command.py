"""Runs the installed `caverna` command as a real process."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

CAVERNA = str(Path(sysconfig.get_path("scripts"), "caverna"))


def with_caverna_on_path():
    """The environment for a shell that calls the command by its name."""
    return os.environ | {"PATH": f"{Path(CAVERNA).parent}{os.pathsep}{os.environ['PATH']}"}


def caverna(*arguments, status=0, stdin="", **options):
    done = subprocess.run(
        [CAVERNA, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        **options,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def caverna_json(*arguments, **options):
    return json.loads(caverna(*arguments, "--json", **options).stdout)


def refusal(*arguments, **options):
    """The message with which bad input is turned away."""
    done = caverna(*arguments, status=2, **options)
    assert "Traceback" not in done.stderr
    return done.stderr
