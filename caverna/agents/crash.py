"""Tells an author where their agent failed and how to see it again."""

import importlib
import os
import traceback
from itertools import dropwhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from caverna.agents.modules import OUR_ARGUMENTS
from caverna.support.errors import printable
from caverna.support.shell import shell_command

if TYPE_CHECKING:
    from caverna.engine.match import Match

_CORE = Path(__file__).parents[1]
_LOADERS = (
    f"{_CORE / 'agents'}{os.sep}",
    f"{_CORE / 'isolation'}{os.sep}",
    importlib.__file__,
    "<frozen importlib",
    "<frozen runpy>",
)


class AgentCrashed(Exception):
    """Ends play, so that the author gets the terminal back with the crash report on it."""


def crash_report(
    name: str, error: BaseException, match: "Match[Any]", repeat: list[str] | None
) -> str:
    lines = [
        agents_traceback(error),
        f"{name} failed on turn {match.turn}, with seed {match.seed}.\n",
        f"Repeat it with: {shell_command(repeat or _with_seed(match.seed))}\n",
    ]
    return printable("".join(lines), keep="\n")


def agents_traceback(error: BaseException) -> str:
    """The traceback without the frames that lead from Caverna to the agent."""
    shown = traceback.TracebackException.from_exception(error)
    shown.stack[:] = agents_frames(shown.stack)
    return "".join(shown.format())


def agents_frames(stack: traceback.StackSummary) -> list[traceback.FrameSummary]:
    frames = (frame for frame in stack if not frame.filename.startswith(_LOADERS))
    return list(dropwhile(lambda frame: Path(frame.filename).is_relative_to(_CORE), frames))


def _with_seed(seed: int) -> list[str]:
    """The command that is running, with the seed in it."""
    words = OUR_ARGUMENTS[1:]
    seeded = any(word.partition("=")[0] == "--seed" for word in words)
    return ["caverna", *words] + ([] if seeded else ["--seed", str(seed)])
