"""Which sandbox a run has asked for, and whether this machine can give it."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from caverna.plugin.registry import Registry
from caverna.plugin.sandbox import Sandbox
from caverna.support.errors import CavernaError, printable
from caverna.support.textfile import real_path

if TYPE_CHECKING:
    from caverna.agents.borrowing import Withheld

_IN_ORDER = ("landlock", "landlock-no-namespaces", "bubblewrap")
_TRIAL = (sys.executable, "-P", "-m", "caverna.isolation.sandbox_trial")


@dataclass(frozen=True, kw_only=True)
class SandboxSpec:
    """A sandbox, with what it lets in and what it must keep out. It can be pickled."""

    name: str = ""
    """As in `caverna list`. With none, the first bundled one that passes its trial is used."""
    readable: tuple[str, ...] = ()
    """Absolute paths that agents may read."""
    hidden: tuple[str, ...] = ()
    """Absolute paths that agents may not read, even where they lie among the installed packages."""
    required: bool = True
    """False if no option asked for it. Then `choose_sandbox` may do without it."""

    def hiding(self, paths: Iterable[str | os.PathLike[str]]) -> "SandboxSpec":
        """A copy that also hides these. Raises `CavernaError` if `readable` lets one in."""
        spec = replace(self, hidden=tuple(sorted({*self.hidden, *map(os.path.realpath, paths)})))
        _refuse_overlap(_resolved(spec.readable), _resolved(spec.hidden))
        return spec


class NoSandbox(CavernaError):
    """This machine cannot give the sandbox."""


def check_sandbox(spec: SandboxSpec) -> SandboxSpec:
    """A copy with the name of a sandbox that has passed its trial here, or else `NoSandbox`."""
    if sys.platform != "linux":
        raise NoSandbox("the sandbox needs Linux. Use WSL, a container or a virtual machine.")
    _readable(spec)
    causes = {}
    for name in [spec.name] if spec.name else _IN_ORDER:
        try:
            _try(name, spec.readable)
            return replace(spec, name=name)
        except CavernaError as error:
            causes[name] = printable(str(error))
    host = os.uname().nodename
    if spec.name:
        raise NoSandbox(f"the sandbox '{spec.name}' cannot be had on {host}: {causes[spec.name]}")
    lines = "".join(f"\n  {name}: {cause}" for name, cause in causes.items())
    raise NoSandbox(f"no sandbox can be had on {host}. Any one of these would do:{lines}")


def create_sandbox(
    spec: SandboxSpec, *, folder: Path, temp: Path, withheld: "Withheld | None" = None
) -> Sandbox:
    import tempfile

    kind = Registry().sandboxes[spec.name or check_sandbox(spec).name]
    readable, borrowed = _readable(spec), _resolved(withheld.paths() if withheld else ())
    _refuse_overlap(readable, borrowed)
    # The folders of the agents in other matches lie in the system's temporary folder.
    hidden = _resolved([*spec.hidden, tempfile.gettempdir()]) + borrowed
    return kind(folder=folder, temp=temp, readable=readable, hidden=hidden)


@cache  # a failure is not kept, so a worker that has been put right need not be started again
def _try(name: str, readable: tuple[str, ...]) -> None:
    import pickle
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory(prefix="caverna-") as scratch:
        folder, temp = _resolved([f"{scratch}/agent", f"{scratch}/tmp"])
        folder.mkdir()
        temp.mkdir()
        spec = SandboxSpec(name=name, readable=readable)
        sandbox = create_sandbox(spec, folder=folder, temp=temp)
        try:
            with sandbox.trial() as command:
                done = subprocess.run(
                    sandbox.wrap_server(_TRIAL),
                    input=pickle.dumps((sandbox, command)),
                    capture_output=True,
                    env=sandbox.environment(),
                    start_new_session=True,
                )
        except OSError as error:
            raise CavernaError(f"its trial cannot be run: {error}.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise CavernaError(said.rpartition("\n")[2] or "its trial agent ended at once.")


def _readable(spec: SandboxSpec) -> list[Path]:
    import tempfile

    readable = _resolved(spec.readable)
    _refuse_overlap(readable, _resolved([*spec.hidden, tempfile.gettempdir()]))
    for path in readable:
        try:
            path.stat()
        except OSError as error:
            raise CavernaError(f"--allow-read {path}: {error.strerror}.") from None
    return readable


def _resolved(paths: Iterable[str | Path]) -> list[Path]:
    return list(map(real_path, paths))


def _refuse_overlap(readable: list[Path], hidden: list[Path]) -> None:
    for allowed in readable:
        if secret := next((path for path in hidden if path.is_relative_to(allowed)), None):
            raise CavernaError(
                f"--allow-read {allowed} would let agents read {secret}, where maps, results or "
                "other agents are. Give a folder that holds only what all agents may see."
            )
