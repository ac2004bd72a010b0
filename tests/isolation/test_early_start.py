"""The portable launcher starts the next agent's Python while the last agent is still playing."""

from contextlib import closing
from functools import partial

from caverna.isolation.portable.launcher import PortableLauncher
from caverna.isolation.python_protocol import Imports
from caverna.isolation.usage import SECONDS_UNWATCHED
from tests.tournament.contest import wait_until


def test_an_agent_that_is_asked_for_its_stack_ends_alone():
    with closing(PortableLauncher(Imports())) as launcher, launcher.empty_folder() as folder:
        start = partial(launcher.start, Imports(), folder=folder, memory_mb=1000, log=print)
        with closing(start()) as late, closing(start()) as waiting:
            wait_until(lambda: waiting.wait(0) or waiting.replies)
            late.ask_for_stack()
            wait_until(lambda: late.wait(0) or late.exit_code is not None)
            for _ in range(5):
                waiting.wait(SECONDS_UNWATCHED)
            assert waiting.exit_code is None
