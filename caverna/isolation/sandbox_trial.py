"""Starts a sandbox's trial agent by the same steps as a fork server starts any other.

Standard input holds a pickle of the sandbox and the agent's command.
"""

import os
import pickle
import sys
from collections.abc import Sequence

from caverna.plugin.sandbox import Sandbox
from caverna.support.errors import CavernaError, describe


def _run(sandbox: Sandbox, command: Sequence[str]) -> int:
    sandbox.prepare()
    if agent := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(agent, 0)[1])
    os.setpgid(0, 0)
    os.chdir(sandbox.folder)
    sandbox.enter()
    words = list(sandbox.wrap(command))
    try:
        os.execvp(words[0], words)
    except OSError as error:
        raise CavernaError(f"cannot run {words[0]}: {error.strerror}.") from None


if __name__ == "__main__":
    try:
        sys.exit(_run(*pickle.load(sys.stdin.buffer)))
    except Exception as error:
        sys.exit(str(error) if isinstance(error, CavernaError) else describe(error))
