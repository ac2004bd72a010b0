"""With the portable launcher, an agent is never blamed for what another process does."""

import os
import sys
from contextlib import closing
from functools import partial

from caverna.isolation.portable.launcher import PortableLauncher
from caverna.isolation.portable.process_group import ProcessGroup
from caverna.isolation.python_protocol import Imports
from caverna.isolation.usage import SECONDS_UNWATCHED
from tests.tournament.contest import wait_until


def test_an_agent_that_is_asked_for_its_stack_ends_alone():
    """The next agent's Python starts early, so it is running when the last one is asked."""
    with closing(PortableLauncher(Imports())) as launcher, launcher.empty_folder() as folder:
        start = partial(launcher.start, Imports(), folder=folder, memory_mb=1000, log=print)
        with closing(start()) as late, closing(start()) as waiting:
            wait_until(lambda: waiting.wait(0) or waiting.replies)
            late.ask_for_stack()
            wait_until(lambda: late.wait(0) or late.exit_code is not None)
            for _ in range(5):
                waiting.wait(SECONDS_UNWATCHED)
            assert waiting.exit_code is None


def test_a_process_that_is_starting_is_not_charged_the_referees_memory():
    held, peaks = b"x" * 150_000_000, []
    for _ in range(8):
        group = ProcessGroup([sys.executable, "-S", "-c", "pass"], None, os.environ)
        while group.leader.poll() is None:
            group.find_members()
            peaks += [size.peak for size in group.sizes().values()]
        group.end()
        group.close(with_pipes=True)
    assert max(peaks) < len(held)
