"""Paths and disks that the system refuses get a message, from every command."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.command import CAVERNA, caverna, refusal
from tests.tournament.contest import SAMPLE

CAVE = "lessons/15-the-deep"
RECORD = f"run {CAVE} --agent astar --record"
# Root reads everything, unless it gives that up.
IS_ROOT = os.name == "posix" and os.geteuid() == 0
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * IS_ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE, "results")


@pytest.mark.parametrize(
    "command",
    ["report {}", "replay {}", f"{RECORD} {{}}", "play --renderer text --input script:{}"],
)
def test_a_name_that_is_too_long(command):
    name = "x" * 300
    message = refusal(*command.format(name).split())
    assert message.startswith(f"error: {name}")
    assert message.endswith("File name too long.\n") or os.name == "nt"


@pytest.mark.unix
@pytest.mark.parametrize("command", [RECORD, "report results --out", "generate cave --out"])
def test_a_loop_of_links(command):
    Path("loop").symlink_to("loop")
    message = refusal(*command.split(), "loop/a")
    assert "error: loop/a" in message
    assert "cannot be written" in message


@pytest.mark.unix
def test_a_replay_is_written_through_a_link_to_a_new_file():
    Path("latest").symlink_to("kept/1.json")
    caverna(*RECORD.split(), "latest")
    assert "won" in caverna("replay", "kept/1.json", "--verify").stdout


@pytest.mark.unix
@pytest.mark.parametrize(
    "command",
    [
        "check locked",
        "solve locked/a.cave",
        f"run {CAVE} --agent locked/a.py",
        f"{RECORD} locked/a.json",
        "report locked/results",
    ],
)
def test_a_folder_without_permission(command):
    if UNPRIVILEGED and (
        not shutil.which("setpriv") or subprocess.run([*UNPRIVILEGED, "true"]).returncode
    ):
        pytest.skip("root cannot give up its rights here")
    Path("locked").mkdir(mode=0)
    done = subprocess.run(
        [*UNPRIVILEGED, CAVERNA, *command.split()], capture_output=True, text=True
    )
    Path("locked").chmod(0o700)
    assert done.returncode == 2
    assert done.stderr.startswith("error: locked")
    assert done.stderr.endswith("Permission denied.\n")


@pytest.mark.linux  # for a device that is always full
@pytest.mark.parametrize(
    "command", ["list", f"solve {CAVE}", "report results --format json", "play --renderer text"]
)
def test_output_to_a_full_disk(command):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [CAVERNA, *command.split()], input="", stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 2
    assert done.stderr == "error: the output cannot be written: No space left on device.\n"
