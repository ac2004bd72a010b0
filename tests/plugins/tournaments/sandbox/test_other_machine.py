"""The guards on a machine whose sandbox is known. `.ci/old-kernel` runs this in an emulator.

Starting Python takes seconds there, so one trial and one fork server serve all these tests.
"""

import os

import pytest

from caverna import SandboxSpec
from caverna.isolation.sandbox import check_sandbox
from tests.plugins.tournaments.sandbox import test_borrowing, test_guards, test_inside
from tests.plugins.tournaments.sandbox.confined import attempt_each

EXPECTED = os.environ.get("CAVERNA_EXPECTED_SANDBOX")
pytestmark = pytest.mark.skipif(not EXPECTED, reason=".ci/old-kernel runs it")
targets = test_guards.targets


@pytest.fixture(scope="module")
def sandbox(targets):
    return check_sandbox(SandboxSpec(readable=(str(targets["shown"].parent),)))


def test_the_expected_sandbox_is_chosen(sandbox):
    assert sandbox.name == EXPECTED


def test_every_attempt_is_refused(sandbox, targets, tmp_path):
    tried = test_guards.try_everything(sandbox, targets, tmp_path, allow=())
    assert {
        n: error for n, error in tried.errors.items() if error not in test_guards.REFUSALS
    } == {}
    assert not tried.changed and not tried.signalled


def test_an_agent_has_what_it_needs_and_no_borrowed_work(sandbox, tmp_path):
    slow = ("numpy", "a spawned pool")
    needs = {name: code for name, code in test_inside.NEEDS.items() if name not in slow}
    borrowing = test_borrowing.SOURCE | test_borrowing.BYTECODE
    attempts = {"no privilege": test_guards.NO_PRIVILEGE} | needs | borrowing
    errors = attempt_each(attempts, sandbox, tmp_path, allow=())
    lacking = {"their modes"} if EXPECTED == "landlock-no-namespaces" else set()
    assert {name for name, error in errors.items() if error} == borrowing.keys() | lacking
