"""Confines agents with the Linux kernel's own means. docs/sandbox.md says what they keep out.

The modules that do the work are imported on use, since they need Linux and take time to load.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from caverna import Sandbox, hookimpl

if TYPE_CHECKING:
    from caverna_sandbox.landlock import FileRules
    from caverna_sandbox.paths import Places
    from caverna_sandbox.signals import SignalGuard


class _LinuxSandbox(Sandbox):
    """Every bundled sandbox lets in the same files, and must pass the same trial."""

    def __init__(
        self, *, folder: Path, temp: Path, readable: Sequence[Path], hidden: Sequence[Path]
    ) -> None:
        from caverna_sandbox import paths

        super().__init__(folder=folder, temp=temp, readable=readable, hidden=hidden)
        self._set_up(places := paths.find_places(readable, hidden))
        self._access = paths.find_access(places)

    def _set_up(self, places: "Places") -> None:
        """Raise `CavernaError` if this machine lacks something."""

    def environment(self) -> dict[str, str]:
        variables = super().environment()
        # A `python3` elsewhere, such as pyenv's script, could not be read.
        places = [Path(sys.executable).parent, *map(Path, os.get_exec_path())]
        usable = [str(place) for place in places if self._access.covers(place)]
        variables["PATH"] = os.pathsep.join(dict.fromkeys([*usable, "/usr/bin", "/bin"]))
        variables["JAVA_TOOL_OPTIONS"] = f"-Djava.io.tmpdir='{self.temp}'"  # Java ignores TMPDIR
        return variables

    def trial(self) -> AbstractContextManager[Sequence[str]]:
        from caverna_sandbox import trial

        return trial.command()

    def _with_read_only_mounts(self, command: Sequence[str], *, proc: str) -> Sequence[str]:
        script = Path(__file__).with_name("namespaces.py")
        arguments = map(str, (script, self.folder, self.temp, proc))
        return [sys.executable, "-I", "-S", *arguments, *command]


class LandlockWithoutNamespaces(_LinuxSandbox):
    """Landlock guards files, and seccomp refuses whatever this kernel's Landlock lets through."""

    name = "landlock-no-namespaces"
    summary = "Landlock and seccomp, where user namespaces are refused"
    _has_namespaces: ClassVar[bool] = False
    _files: "FileRules | None" = None
    _signals: "SignalGuard | None" = None

    def _set_up(self, places: "Places") -> None:
        from caverna_sandbox import landlock

        landlock.require_landlock()

    def can_read(self, path: Path) -> bool:
        return self._access.covers(path)

    def prepare(self) -> None:
        if self._files is None:
            self._files = self._restrict_server()
        self._files.renew()

    def enter(self) -> None:
        assert self._files is not None
        self._files.enforce()
        if self._signals:
            self._signals.enforce()

    def _restrict_server(self) -> "FileRules":
        from caverna_sandbox import landlock, pools, signals, system_calls, trial

        holes = trial.missed_under(landlock.refuse_all, self.temp)
        files = landlock.FileRules(self._access, writable=[self.folder, self.temp])
        unix_sockets = holes.isdisjoint(trial.UNIX_SOCKETS)
        rules = system_calls.allow_list(
            chmod=self._has_namespaces,
            truncate=self._has_namespaces or holes.isdisjoint(trial.TRUNCATION),
            unix_sockets=unix_sockets,
        )
        system_calls.drop_capabilities()
        if trial.SIGNAL in holes:
            self._signals = signals.SignalGuard()
        system_calls.load(rules)
        if not unix_sockets:
            pools.avoid_forkserver()
        if not self._has_namespaces:
            pools.avoid_dev_shm()
        return files


class Landlock(LandlockWithoutNamespaces):
    name = "landlock"
    summary = "Landlock, seccomp and read-only mounts"
    _has_namespaces = True

    def wrap_server(self, command: Sequence[str]) -> Sequence[str]:
        return self._with_read_only_mounts(command, proc="ro")


class Bubblewrap(_LinuxSandbox):
    name = "bubblewrap"
    summary = "A new container for each match, where there is no Landlock"

    def _set_up(self, places: "Places") -> None:
        from caverna_sandbox.bubblewrap import Container

        self._container = Container(places, folder=self.folder, temp=self.temp)

    def wrap_server(self, command: Sequence[str]) -> Sequence[str]:
        # The container has this machine's own /dev/null, whose mode root could change.
        return self._with_read_only_mounts(command, proc="rw") if os.geteuid() == 0 else command

    def wrap(self, command: Sequence[str]) -> Sequence[str]:
        return self._container.wrap(command)


@hookimpl
def caverna_sandboxes() -> list[type[Sandbox]]:
    return [Landlock, LandlockWithoutNamespaces, Bubblewrap]
