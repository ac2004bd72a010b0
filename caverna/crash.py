"""Tells an author where their agent failed and how to see it again."""

import shlex
import sys
import traceback
from pathlib import Path
from typing import Any

from caverna.errors import printable
from caverna.match import Match

_CORE = str(Path(__file__).parent)


class AgentCrashed(Exception):
    """Ends play, so that the author gets the terminal back with the traceback on it."""

    def __init__(self, error: BaseException, match: Match[Any], repeat: list[str]) -> None:
        super().__init__(crash_report(error, match, repeat))


def crash_report(error: BaseException, match: Match[Any], repeat: list[str] | None = None) -> str:
    """The agent's own traceback, without the engine's frames above it."""
    frames = error.__traceback__
    while frames and Path(frames.tb_frame.f_code.co_filename).is_relative_to(_CORE):
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    lines.append(f"{match.agent} failed on turn {match.turn}, with seed {match.seed}.\n")
    lines.append(f"Repeat it with: {shlex.join(repeat or _with_seed(match.seed))}\n")
    return printable("".join(lines), keep="\n")


def _with_seed(seed: int) -> list[str]:
    words = sys.argv[1:]
    seeded = any(word.partition("=")[0] == "--seed" for word in words)
    return ["caverna", *words] + ([] if seeded else ["--seed", str(seed)])
