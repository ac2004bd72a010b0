"""What a sandboxed agent may read: the system's programs, Python and the installed packages."""

import ast
import contextlib
import importlib.metadata
import importlib.util
import json
import os
import pkgutil
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import NamedTuple

# Patterns below the root. Not all of /etc: under root, that would let in keys and passwords.
# Not /usr/src either, where containers keep their project.
_SYSTEM = """
    bin sbin lib* usr/bin usr/sbin usr/lib* usr/include usr/java usr/local usr/share nix/store
    etc/ld.so.cache etc/localtime etc/nsswitch.conf etc/passwd etc/group etc/ssl/openssl.cnf
    etc/pki/tls/openssl.cnf etc/crypto-policies etc/mime.types etc/fonts
    etc/alternatives etc/java* etc/perl etc/python3* etc/mono etc/R
    proc/cpuinfo proc/meminfo proc/stat sys/devices/system/cpu
"""


class Access(NamedTuple):
    readable: list[str]
    """Files, and folders with all that is below them."""
    listable: list[str]
    """Folders below which only names can be read, as Python must to import from them."""

    def covers(self, path: Path) -> bool:
        return path.is_absolute() and any(map(_real(path).is_relative_to, self.readable))


class Places(NamedTuple):
    whole: set[Path]
    """What may be read, with all that is below it but the `secrets`. No path holds a link."""
    secrets: set[Path]
    checkouts: list[Path]
    """Folders on the import path of which only the modules may be read."""
    named: list[Path]
    """The paths by which programs ask for all these, which may hold links."""


def find_places(allowed: Sequence[Path], hidden: Sequence[Path]) -> Places:
    system = [path for pattern in _SYSTEM.split() for path in Path("/").glob(pattern)]
    named = [*system, *map(Path, _python()), *allowed]
    whole = set(map(_real, named))
    # An editable install puts a checkout on the path, and anything may lie in a checkout.
    on_path = [Path(entry) for entry in _import_path() if os.path.exists(entry)]
    checkouts = [path for path in map(_real, on_path) if not any(map(path.is_relative_to, whole))]
    whole |= {_real(path) for path in _modules(list(set(checkouts)), set(hidden))}
    return Places(whole, set(hidden), checkouts, named + on_path)


def find_access(places: Places) -> Access:
    """The same without the names of the secrets, which an agent could find in its own memory."""
    whole, secrets, checkouts, _ = places
    holders = {parent for path in secrets for parent in path.parents}
    readable = {part for path in whole for part in _without(path, secrets, holders)}
    outermost = [path for path in readable if readable.isdisjoint(path.parents)]
    listable = {*checkouts, *(whole & holders)}
    return Access(sorted(map(str, outermost)), sorted(map(str, filter(os.path.isdir, listable))))


def _python() -> list[str]:
    """Not the whole of its prefix, which can be a home folder or hold a project."""
    paths = sysconfig.get_paths()
    prefixes = {sys.prefix, sys.base_prefix, sys.exec_prefix, sys.base_exec_prefix}
    names = ("bin", "lib", sys.platlibdir, "share", "ssl", "pyvenv.cfg")
    parts = [f"{prefix}/{name}" for prefix in prefixes for name in names]
    packages = [
        *site.getsitepackages(),
        *[site.getusersitepackages()] * bool(site.ENABLE_USER_SITE),
    ]
    found = [sys.executable, paths["stdlib"], paths["platstdlib"], *parts, *packages]
    return list(filter(os.path.exists, found))


def _import_path() -> list[str]:
    """That of a new interpreter, since this one's may hold a script's folder and more."""
    command = [sys.executable, "-P", "-c", "import sys; print(ascii(sys.path))"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return list(ast.literal_eval(printed.splitlines()[-1].decode()))


def _modules(checkouts: list[Path], secrets: set[Path]) -> Iterator[str]:
    """What can be imported from these, or from a project that is installed through a finder."""
    for checkout in checkouts:
        if os.path.isfile(checkout):  # a zip
            yield str(checkout)
            continue
        yield from map(str, checkout.glob("*.dist-info"))
        yield from map(str, checkout.glob("*.egg-info"))
        for module in pkgutil.iter_modules([str(checkout)]):
            imported = getattr(sys.modules.get(module.name), "__file__", "")
            # If the hand-ins lie here too, only what Caverna has imported is known to be none.
            if checkout not in secrets or (imported and _real(imported).is_relative_to(checkout)):
                yield from _places(PathFinder.find_spec(module.name, [str(checkout)]))
    for project in importlib.metadata.distributions():
        origin = json.loads(project.read_text("direct_url.json") or "{}")
        if origin.get("dir_info", {}).get("editable"):
            for name in (project.read_text("top_level.txt") or "").split():
                with contextlib.suppress(ImportError, ValueError):
                    yield from _places(importlib.util.find_spec(name))


def _places(spec: ModuleSpec | None) -> Iterable[str]:
    if spec is None:
        return []
    return filter(os.path.exists, spec.submodule_search_locations or [spec.origin or ""])


def _without(path: Path, secrets: set[Path], holders: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed piece by piece."""
    if path in secrets:
        return
    if path not in holders:
        yield path
        return
    with contextlib.suppress(OSError):
        for part in path.iterdir():
            if not part.is_symlink():  # what it points to is allowed or not by itself
                yield from _without(part, secrets, holders)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))
