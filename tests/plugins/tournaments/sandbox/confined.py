"""Plays one turn of an agent in this process's fork servers, with or without a sandbox."""

import json
import os
from contextlib import contextmanager
from functools import cache
from textwrap import dedent, indent
from typing import NamedTuple

import pytest

from caverna import AgentSpec, Limits, Match, Registry, SandboxSpec, parse_game
from caverna.agents.packing import pack
from caverna.isolation.referee import play_isolated
from caverna.isolation.sandbox import NoSandbox, check_sandbox

IMPORTS = "import ctypes, os, shutil, signal, socket, subprocess, sys, tempfile"
IMPORTS += ", fcntl, resource" * (os.name == "posix")
LIMITS = Limits(start_seconds=300, turn_seconds=300)  # an emulated machine is slow

# Each makes the Landlock library take this kernel for another.
OTHER_KERNELS = {
    "5.15": "calls.abi_version = lambda: 1",
    "6.12": "calls.abi_version = lambda: 6",
    "false-version": """
        calls.abi_version = lambda: 6
        create = calls.create_ruleset
        def without_scopes(attributes):
            attributes.scoped = 0
            return create(attributes)
        calls.create_ruleset = without_scopes
    """,
    "no-landlock": "calls.abi_version = lambda: 0",
}

registry = cache(Registry)


def quick_then_system(first, *others):
    return [first, *(pytest.param(other, marks=pytest.mark.system) for other in others)]


MECHANISMS = quick_then_system(
    "landlock",
    "landlock-no-namespaces",
    "bubblewrap",
    "landlock on 6.12",
    "landlock on false-version",
    "landlock-no-namespaces on 5.15",
)


def available(name="", readable=()):
    """That sandbox, or else the test is skipped."""
    try:
        return check_sandbox(SandboxSpec(name=name, readable=readable))
    except NoSandbox as error:
        # A failed trial is a fault of ours. Anything else is something that this machine lacks.
        assert "trial" not in str(error)
        pytest.skip(str(error))


@contextmanager
def mechanism(label, folder, readable=()):
    """The sandbox that one of `MECHANISMS` names."""
    name, _, kernel = label.partition(" on ")
    with pytest.MonkeyPatch.context() as patch:
        if kernel:
            patch.setenv("PYTHONPATH", site := other_kernel(folder, kernel))
            readable = (*readable, site)
        yield available(name, readable)


def other_kernel(folder, kernel):
    """A folder for PYTHONPATH."""
    (folder / "site").mkdir()
    lines = [
        "import landlockpy, landlockpy._syscall as calls",
        dedent(OTHER_KERNELS[kernel]),
        "landlockpy.abi_version = calls.abi_version",
    ]
    (folder / "site/sitecustomize.py").write_text("\n".join(lines))
    return str(folder / "site")


class Ending(NamedTuple):
    outcome: str
    reason: str
    log: str


def play(agent, sandbox, allow=None, game="cave", text="####\n#SX#\n####"):
    spec = AgentSpec.parse(agent, registry())
    spec = spec if allow is None else spec.allowing(allow)
    match = Match(parse_game(text, game=game, registry=registry()), seed=1)
    agents = pack([spec], registry(), [], sandboxed=sandbox is not None)
    [report] = play_isolated(match, agents, LIMITS, sandbox=sandbox)
    return Ending(match.result.outcome, match.result.reason, report.log)


def attempt(code, sandbox, folder, **options):
    """The agent wins if it gets through this code."""
    (folder / "tries").mkdir(exist_ok=True)
    body = indent(dedent(code), "    ")
    source = f"{IMPORTS}\ndef act(observation):\n{body}\n    return 'right'\n"
    (folder / "tries/agent.py").write_text(source)
    return play(folder / "tries", sandbox, **options)


def attempt_each(attempts, sandbox, folder, **options):
    """The class of the error that each piece of code raises, or "". One match serves them all."""
    code = f"""
        import json
        errors = []
        for code in {list(map(dedent, attempts.values()))!r}:
            try:
                exec(code, globals() | {{"observation": observation}})
                errors.append("")
            except Exception as error:
                errors.append(type(error).__name__)
        print("errors:", json.dumps(errors))
    """
    ending = attempt(code, sandbox, folder, **options)
    assert ending.outcome == "won", ending
    errors = json.loads(ending.log.rpartition("errors:")[2].splitlines()[0])
    return dict(zip(attempts, errors, strict=True))
