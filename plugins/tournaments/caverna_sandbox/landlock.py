"""The Landlock rules: which files an agent may use, and that it may trace no other process."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

import landlockpy
from landlockpy import AccessFS, Scope

from caverna import CavernaError
from caverna_sandbox.paths import Access

_USES = 100
_DEVICES = ("null", "zero", "full", "random", "urandom")
_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_READ_FOLDER = _READ_FILE | AccessFS.READ_DIR
_WRITE_DEVICE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_ALL = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK)


def require_landlock() -> None:
    with contextlib.suppress(OSError):
        if landlockpy.abi_version():
            return
    raise CavernaError(
        f"Linux {os.uname().release} here has no Landlock, or has it turned off. "
        "From Linux 5.15 on, add landlock to the list in the boot option lsm=."
    )


def refuse_all() -> None:
    """Give up all that this kernel's Landlock can refuse, in order to see what is left."""
    _empty_ruleset().restrict()


class FileRules:
    def __init__(self, access: Access, *, writable: Sequence[Path]) -> None:
        self._rules = [(str(folder), _ALL) for folder in writable]
        self._rules += [(f"/dev/{name}", _WRITE_DEVICE) for name in _DEVICES]
        self._rules += [(path, AccessFS.READ_DIR) for path in access.listable]
        self._rules += [
            (path, _READ_FOLDER if os.path.isdir(path) else _READ_FILE) for path in access.readable
        ]

        self._ruleset, self._uses = self._build(), 0

    def renew(self) -> None:
        """Building a ruleset takes long, so agents share one, though each adds a rule to it."""
        self._uses += 1
        if self._uses % _USES == 0:
            self._ruleset.close()
            self._ruleset = self._build()

    def enforce(self) -> None:
        """From here on, this process and its descendants can trace only each other."""
        # The rule holds only while this folder is in use, and never for a later process.
        os.set_inheritable(os.open("/proc/self", os.O_PATH), True)
        self._ruleset.allow_path("/proc/self", _READ_FOLDER)
        self._ruleset.restrict()
        self._ruleset.close()

    def _build(self) -> landlockpy.Ruleset:
        ruleset = _empty_ruleset()
        for path, rights in self._rules:
            with contextlib.suppress(FileNotFoundError, PermissionError):
                ruleset.allow_path(path, rights)
        return ruleset


def _empty_ruleset() -> landlockpy.Ruleset:
    try:
        return landlockpy.Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    except OSError:  # a vendor's kernel may report a version and lack a part of it
        return landlockpy.Ruleset()
