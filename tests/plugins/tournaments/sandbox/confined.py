"""Plays one turn of an agent in this process's fork servers, with or without a sandbox."""

import os
import re
import sys
from functools import cache
from textwrap import dedent, indent
from typing import NamedTuple

import pytest

from caverna import Match, Registry, parse_game
from caverna.agents.packing import pack
from caverna.agents.spec import AgentSpec
from caverna.isolation.limits import Limits
from caverna.isolation.referee import play_isolated

IMPORTS = "import ctypes, os, resource, shutil, signal, socket, subprocess, sys, tempfile"


def _has_landlock():
    if sys.platform != "linux":
        return False
    release = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
    return release >= (6, 12)


needs_landlock = pytest.mark.skipif(not _has_landlock(), reason="it needs Linux 6.12")
registry = cache(Registry)


def quick_then_system(first, *others):
    return [first, *(pytest.param(other, marks=pytest.mark.system) for other in others)]


class Ending(NamedTuple):
    outcome: str
    reason: str
    log: str


def play(agent, sandbox):
    spec = AgentSpec.parse(agent, registry())
    match = Match(parse_game("####\n#SX#\n####", game="cave", registry=registry()), seed=1)
    agents = pack([spec], registry(), [], sandboxed=sandbox is not None)
    [report] = play_isolated(match, agents, Limits(start_seconds=30), sandbox=sandbox)
    return Ending(match.result.outcome, match.result.reason, report.log)


def attempt(code, sandbox, folder):
    """The agent wins if it gets through this code."""
    (folder / "tries").mkdir(exist_ok=True)
    body = indent(dedent(code), "    ")
    source = f"{IMPORTS}\ndef act(observation):\n{body}\n    return 'right'\n"
    (folder / "tries/agent.py").write_text(source)
    return play(folder / "tries", sandbox)


def on_older_kernel(folder, abi):
    """A folder for PYTHONPATH that makes the Landlock library report this version."""
    (folder / "site").mkdir()
    patch = f"import landlockpy._syscall as calls\ncalls.abi_version = lambda: {abi}\n"
    patch += "import landlockpy\nlandlockpy.abi_version = calls.abi_version\n"
    (folder / "site/sitecustomize.py").write_text(patch)
    return str(folder / "site")
