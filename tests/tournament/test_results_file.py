"""Nothing that befalls a results file loses a match or misleads a reader in silence."""

import errno
import os
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from caverna import CavernaError
from caverna.tournament.store.results import open_results
from caverna.tournament.store.writer import open_store
from caverna.tournament.tournament import Tournament
from tests.command import CAVERNA, refusal
from tests.tournament.contest import (
    CORRIDOR,
    ROOM,
    SAMPLE,
    InThisProcess,
    arguments,
    copy_of,
    edit,
    find_agents,
    play,
    report,
    rows,
    stored,
    wait_until,
    write,
)


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.fixture
def sample(here):
    return copy_of(SAMPLE, here / "sample")


@pytest.fixture
def midway(here, registry):
    """Plays four matches into `out`, and calls what it is given once two are stored."""
    write(here, {"maps/a.cave": CORRIDOR, "maps/b.cave": ROOM})

    def midway(interrupt):
        class Interrupted(InThisProcess):
            def run(self, jobs):
                for number, job in enumerate(jobs):
                    if number == 2:
                        wait_until(lambda: len(stored(Path("out"))) >= 2)
                        interrupt()
                    yield job()

        agents = find_agents(["random"], registry, print)
        Tournament(agents=agents, maps=["maps"], seeds=2, max_turns=10).play("out", Interrupted())

    return midway


def test_a_reader_sees_one_moment_and_holds_up_no_run(midway):
    with ExitStack() as stack:
        readers = []
        midway(lambda: readers.append(stack.enter_context(open_results("out"))))
        (results,) = readers
        assert (len(list(results.matches())), results.played, results.finished) == (2, 2, False)
        later = stack.enter_context(open_results("out"))
        matches = later.matches()
        next(matches)
        assert play("out", "random", seeds=3) == 2
        assert (len(list(matches)), later.finished, later.warnings) == (3, True, [])


def test_a_run_keeps_no_journal_that_works_on_one_machine_only(midway):
    midway(lambda: copy_of("out", "copy"))
    assert names_in("copy") == ["results.sqlite"]
    assert "2 of 4" in report("copy") and "warning" not in report("copy")


@pytest.mark.unix
def test_a_file_system_without_locks_is_refused(midway, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    with pytest.raises(CavernaError, match=r"out: this file system cannot lock .* local disk"):
        play("out", "random")
    assert "results.sqlite" not in names_in("out")


def test_a_run_stops_when_another_gets_past_its_lock(midway):
    with pytest.raises(CavernaError, match="another program changed it"):
        midway(lambda: edit(Path("out"), "UPDATE agents SET place = place + 1"))
    assert play("out", "random", seeds=2) == 2


@pytest.fixture
def killed(sample):
    """As Caverna 0.1 left a killed run: its last 12 matches are only in the write-ahead log."""
    with closing(sqlite3.connect(sample / "results.sqlite")) as connection:
        connection.executescript("""
            CREATE TEMP TABLE last AS SELECT * FROM matches WHERE outcome = 'resigned';
            DELETE FROM matches WHERE outcome = 'resigned';
            PRAGMA journal_mode = WAL;
            INSERT INTO matches SELECT * FROM last;
        """)
        copy_of(sample, "killed")
    Path("killed/results.sqlite-shm").unlink()
    return Path("killed")


def test_an_old_write_ahead_log_is_read_and_then_taken_into_the_file(killed):
    assert len(rows(killed)) == 60
    assert names_in(killed) == ["results.sqlite", "results.sqlite-wal"]
    with open_store(killed) as store:
        store.begin()
    assert "results.sqlite-wal" not in names_in(killed)
    assert len(rows(killed)) == 60 and "warning" not in report(killed)


def test_a_copy_without_its_write_ahead_log_says_so_and_is_unfinished(killed):
    (killed / "results.sqlite-wal").unlink()
    said = report(killed)
    assert "results.sqlite-wal is missing" in said and "48 of 60" in said
    assert names_in(killed) == ["results.sqlite"]


@pytest.mark.unix
def test_results_are_reported_where_nothing_can_be_written(killed, sample):
    # Root writes anywhere, unless it gives that up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    if unprivileged and (
        not shutil.which("setpriv") or subprocess.run([*unprivileged, "true"]).returncode
    ):
        pytest.skip("root cannot give up its rights here")
    subprocess.run(["chmod", "-R", "a-w", killed, sample], check=True)

    def caverna(*words):
        return subprocess.run([*unprivileged, CAVERNA, *words], capture_output=True, text=True)

    try:
        assert all("60 matches" in caverna("report", each).stdout for each in (killed, sample))
        done = caverna(*arguments(agents="random", maps="lessons", out=killed))
        assert done.returncode == 2 and "Permission denied" in done.stderr
    finally:
        subprocess.run(["chmod", "-R", "u+w", "."], check=True)


@pytest.mark.unix
def test_a_run_stops_when_its_folder_is_deleted(midway):
    with pytest.raises(CavernaError, match="moved or deleted"):
        midway(lambda: shutil.rmtree("out"))


@pytest.mark.unix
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
        ("UPDATE facts SET json = '\"2\"' WHERE name = 'repeats'", "repeats.* a whole number"),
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
