"""Confines agents with the Linux kernel's own means. docs/sandbox.md says what they keep out."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from caverna import CavernaError, Sandbox, hookimpl

if TYPE_CHECKING:
    from caverna_sandbox.files import FileRules


class LandlockWithoutNamespaces(Sandbox):
    """Landlock guards files and signals, and seccomp refuses what Landlock does not see."""

    name = "landlock-no-namespaces"
    summary = "Where user namespaces are off: as safe, but with no process pools and no chmod"
    _read_only_mounts: ClassVar[bool] = False

    def __init__(
        self, *, folder: Path, temp: Path, readable: Sequence[Path], hidden: Sequence[Path]
    ) -> None:
        if sys.platform != "linux":
            raise CavernaError("it needs Linux. Use a Linux machine, a virtual one or a container.")
        from caverna_sandbox import paths

        super().__init__(folder=folder, temp=temp, readable=readable, hidden=hidden)
        self._access = paths.find_access(readable, hidden)
        self._rules: FileRules | None = None

    def environment(self) -> dict[str, str]:
        variables = super().environment()
        # A `python3` elsewhere, such as pyenv's script, could not be read.
        places = [Path(sys.executable).parent, *map(Path, os.get_exec_path())]
        usable = [str(place) for place in places if self._access.covers(place)]
        variables["PATH"] = os.pathsep.join(dict.fromkeys([*usable, "/usr/bin", "/bin"]))
        variables["JAVA_TOOL_OPTIONS"] = f"-Djava.io.tmpdir='{self.temp}'"  # Java ignores TMPDIR
        return variables

    def can_read(self, path: Path) -> bool:
        return self._access.covers(path)

    def prepare(self) -> None:
        if self._rules is None:
            from caverna_sandbox import files, system_calls

            self._rules = files.FileRules(self._access, writable=[self.folder, self.temp])
            system_calls.restrict(
                may_chmod=self._read_only_mounts, unix_sockets=files.guards_unix_sockets()
            )
        self._rules.renew()

    def enter(self) -> None:
        assert self._rules is not None
        self._rules.enforce()


class Landlock(LandlockWithoutNamespaces):
    name = "landlock"
    summary = "Landlock, seccomp and read-only mounts (Linux 6.12 or later)"
    _read_only_mounts = True

    def wrap_server(self, command: Sequence[str]) -> Sequence[str]:
        script = Path(__file__).with_name("namespaces.py")
        return [sys.executable, "-I", "-S", str(script), str(self.folder), str(self.temp), *command]


@hookimpl
def caverna_sandboxes() -> list[type[Sandbox]]:
    return [Landlock, LandlockWithoutNamespaces]
