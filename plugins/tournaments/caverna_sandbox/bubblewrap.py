"""Builds the command of a bubblewrap container that holds only what an agent may read."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from caverna import CavernaError
from caverna_sandbox import system_calls
from caverna_sandbox.namespaces import most_threads
from caverna_sandbox.paths import Places

_OPTIONS = "--unshare-all --die-with-parent --cap-drop ALL --proc /proc --dev /dev"


class Container:
    def __init__(self, places: Places, *, folder: Path, temp: Path) -> None:
        if not (program := shutil.which("bwrap")):
            raise CavernaError("it needs the program bwrap: install the package bubblewrap.")
        whole = places.whole - places.secrets
        self._covered = {path for path in places.secrets if _holder(path, places) in whole}
        self._shown = {path for path in whole if _holder(path, places) not in whole}
        self._links = _links(places)
        self._start = [program, *_OPTIONS.split()]
        self._own = ["--bind", str(temp), "/dev/shm"]
        self._own += [word for path in map(str, (folder, temp)) for word in ("--bind", path, path)]
        # Set inside the container, this limit counts only the container's threads.
        prlimit = shutil.which("prlimit", path="/usr/bin:/bin")
        self._limit = [prlimit, f"--nproc={most_threads()}", "--"] if prlimit else []
        with tempfile.TemporaryFile() as file:
            system_calls.allow_list(chmod=True, truncate=True, unix_sockets=False).export_bpf(file)
            file.seek(0)
            self._filter = file.read()

    def wrap(self, command: Sequence[str]) -> list[str]:
        """Call it in the process that runs the command, which inherits the seccomp filter."""
        descriptor = os.memfd_create("seccomp", 0)
        os.pwrite(descriptor, self._filter, 0)
        covers = [str(path) for path in self._covered if os.path.isdir(path)]
        locks = [
            word for path in (*covers, "/dev", "/proc", "/") for word in ("--remount-ro", path)
        ]
        options = [*self._start, *self._mounts(), *self._own, *locks, "--seccomp", str(descriptor)]
        return [*options, "--", *self._limit, *command]

    def _mounts(self) -> Iterator[str]:
        """A folder comes before what lies in it, so that the innermost rule holds."""
        for link in self._links:
            yield from ("--symlink", os.path.realpath(link), str(link))
        for path in sorted(self._shown | self._covered):
            if path in self._shown:
                yield from ("--ro-bind-try", str(path), str(path))
            elif os.path.isdir(path):
                yield from ("--tmpfs", str(path))
            elif os.path.exists(path):
                yield from ("--ro-bind", os.devnull, str(path))  # no device can be opened there


def _holder(path: Path, places: Places) -> Path | None:
    """The nearest folder above it that is either shown or hidden."""
    return next((up for up in path.parents if up in places.whole or up in places.secrets), None)


def _links(places: Places) -> set[Path]:
    """Those on the way to what is shown, such as /bin, that lie in no folder that is shown."""
    steps = {step for path in places.named for step in (path, *path.parents) if step.is_symlink()}
    links = {step.parent.resolve() / step.name for step in steps}
    return {link for link in links if _holder(link, places) not in places.whole - places.secrets}
