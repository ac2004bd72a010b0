"""Nothing that befalls a results file loses a match or misleads a reader in silence."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from caverna import CavernaError
from caverna.tournament.store.full_results import open_full_results
from caverna.tournament.tournament import Tournament
from tests.command import CAVERNA, refusal
from tests.tournament.contest import (
    CORRIDOR,
    ROOM,
    SAMPLE,
    InThisProcess,
    arguments,
    edit,
    find_agents,
    play,
    report,
    rows,
    write,
)

# Root writes anywhere, unless it gives that up.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)


def names_in(folder):
    return [path.name for path in Path(folder).iterdir()]


@pytest.fixture
def sample(here):
    return shutil.copytree(SAMPLE, here / "sample")


@pytest.fixture
def midway(here, registry):
    """Plays four matches into `out`, and calls what it is given once two are stored."""
    write(here, {"maps/a.cave": CORRIDOR, "maps/b.cave": ROOM})

    def midway(interrupt):
        class Interrupted(InThisProcess):
            def run(self, jobs):
                for number, job in enumerate(jobs):
                    if number == 2:
                        interrupt()
                    yield job()

        agents = find_agents(["random"], registry, print)
        Tournament(agents=agents, maps=["maps"], seeds=2, max_turns=10).play("out", Interrupted())

    return midway


def test_a_reader_sees_one_moment_and_holds_up_no_run(midway):
    with ExitStack() as stack:
        readers = []
        midway(lambda: readers.append(stack.enter_context(open_full_results("out"))))
        (results,) = readers
        assert (len(list(results.matches())), results.played, results.finished) == (2, 2, False)
        assert names_in("out") == ["results.sqlite"]
        later = stack.enter_context(open_full_results("out"))
        matches = later.matches()
        next(matches)
        assert play("out", "random", seeds=3) == 2
        assert (len(list(matches)), later.finished, later.warnings) == (3, True, [])


def test_a_copy_without_its_wal_file_says_so_and_is_unfinished(midway):
    Path("copy").mkdir()
    play("out", "random", maps=["maps/a.cave"])
    midway(lambda: shutil.copy("out/results.sqlite", "copy"))
    said = report("copy")
    assert "results.sqlite-wal is missing" in said and "1 of 4" in said
    assert names_in("copy") == ["results.sqlite"]


@pytest.mark.parametrize("without", ["nothing", "*-shm"])
def test_a_killed_run_is_reported_where_nothing_can_be_written(midway, sample, without):
    if UNPRIVILEGED and (
        not shutil.which("setpriv") or subprocess.run([*UNPRIVILEGED, "true"]).returncode
    ):
        pytest.skip("root cannot give up its rights here")
    midway(lambda: shutil.copytree("out", "killed", ignore=shutil.ignore_patterns(without)))
    subprocess.run(["chmod", "-R", "a-w", "killed", "sample"], check=True)

    def caverna(*words):
        return subprocess.run([*UNPRIVILEGED, CAVERNA, *words], capture_output=True, text=True)

    try:
        done = caverna("report", "killed")
        assert "2 of 4" in done.stdout and not done.stderr
        if without == "nothing":
            assert "60 matches" in caverna("report", "sample").stdout
            done = caverna(*arguments("--max-turns", 10, agents="random", out="killed"))
            assert done.returncode == 2 and "readonly" in done.stderr and "full" not in done.stderr
    finally:
        subprocess.run(["chmod", "-R", "u+w", "."], check=True)


def test_a_run_stops_when_its_folder_is_deleted(midway):
    with pytest.raises(CavernaError, match="moved or deleted"):
        midway(lambda: shutil.rmtree("out"))


def test_a_run_whose_folder_is_moved_goes_on_there(midway):
    with pytest.raises(CavernaError, match="moved or deleted"):
        midway(lambda: Path("out").rename("moved"))
    assert play("moved", "random", seeds=2) == 2


@pytest.mark.parametrize("missing", [1, 100, 1024, 60_000])
def test_a_file_that_is_cut_short_is_refused(sample, missing):
    file = sample / "results.sqlite"
    os.truncate(file, file.stat().st_size - missing)
    for use in (rows, lambda folder: play(folder, "random", maps=["lessons"])):
        with pytest.raises(CavernaError, match=r"results\.sqlite: .*(cut short|malformed)"):
            use(sample)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("UPDATE facts SET json = replace(json, 'start_s', 'stqrt_s')", "'stqrt_seconds' is unkn"),
        ("UPDATE facts SET json = '\"2\"' WHERE name = 'repeats'", "'repeats' is of the wrong"),
        ("UPDATE facts SET json = '{' WHERE name = 'rules'", "facts cannot be read"),
        ("DELETE FROM facts WHERE name = 'rules'", "facts cannot be read"),
        ("UPDATE matches SET score = 'high' WHERE rowid = 3", r"match m\w+ holds a value"),
        ("UPDATE matches SET outcome = 'wpn' WHERE rowid = 3", r"match m\w+ holds a value"),
        ("DELETE FROM agents WHERE name = 'slow'", r"match m\w+ holds a value"),
    ],
)
def test_damage_is_named(sample, script, cause):
    with pytest.raises(CavernaError, match=f"damaged: .*{cause}"):
        rows(edit(sample, script))


def test_a_score_that_is_no_number_stops_the_run(here, install):
    source = """
from caverna import hookimpl
from caverna_cave.game import Cave

class Odd(Cave):
    name = "odd"
    def score(self, state, turns):
        return float("nan")

caverna_games = hookimpl(lambda: [Odd])
"""
    install("odd", source)
    write(here, {"maps/a.cave": CORRIDOR})
    said = refusal(*arguments("--game", "odd", "--max-turns", 1, agents="random"))
    assert "random on a.cave" in said and "odd gave nan" in said
