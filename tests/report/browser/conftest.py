"""Real browsers, and pages of real tournaments for them to open."""

from contextlib import chdir

import pytest

from caverna import PageSection, Registry, agent_page, open_results
from tests.report.browser.browsers import start_browser
from tests.tournament.contest import SAMPLE, play, report, write
from tests.tournament.made_up import write_results

TALKER = """
    def act(observation):
        action = observation.rng.choice(["left", "right"])
        print("at", observation.turn)
        return action
"""
CRASHER = "def act(observation):\n    return 'left' if observation.turn < 3 else 1 / 0\n"
HALL = "##########\n#  S     #\n####### ##\n#X       #\n##########\n"
SHOOTER = "def act(o):\n    return ['right', 'shoot-right', 'resign'][o.turn]\n"


@pytest.fixture(scope="package")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    files = {"agents/talker.py": TALKER, "agents/crasher.py": CRASHER, "shooter.py": SHOOTER}
    files |= {"agents/stub.py": "def act(observation):\n    return 'resign'\n"}
    files |= {f"maps/{n}.cave": HALL.replace("#\n", " " * n + "#\n") for n in (1, 2)}
    files |= {f"broken/{name}.py": "def act(o):\n    1 / 0\n" for name in ("ann", "bob")}
    write(folder, files | {"range.cave": "##########\n#SA   P X#\n##########\n"})
    many = [
        {"agent": agent, "map": f"map {m}", "outcome": "won" if m % 7 < a % 7 else "lost"}
        | ({"outcome": "forfeit"} if (a, m) == (35, 42) else {"score": m})
        for a, agent in enumerate(["Ľubica", "Łukasz", *(f"agent {n}" for n in range(2, 40))])
        for m in range(50)
    ]
    with chdir(folder):
        play("cave", seeds=2, seed=1, max_turns=60)
        play("fog", "agents/talker.py", seed=1, fog=True)
        play("shot", "shooter.py", maps=["range.cave"], seed=1)
        play("city", "random", maps=["arcade/city"], seed=1)
        play("league", "random agents/stub.py", maps=["capture/1-yard"], seed=1, max_turns=12)
        write_results(folder / "many", many)
        samples = {"sample": SAMPLE, "pairs": SAMPLE.with_name("results-2")}
        for name in ("cave", "fog", "shot", "city", "many", "league", *samples):
            report(samples.get(name, name), "--out", f"{name}.html")
        play("crashes", "broken", maps=["trails/1-open"], seed=1)
        report("crashes", "--agent", "ann", "--out", "broken.html")
    with open_results(folder / "cave") as results:
        rows = [row for row in results.matches() if row.agent == "crasher"]
        notes = {row.id: f"Forfeited: {row.reason}" for row in rows[2:]}
        passed = {row.id: row.id not in notes for row in rows}
        task = PageSection(
            heading="Hall", results=results, matches=rows, notes=notes, passed=passed
        )
        page = agent_page("Ann", [task], registry=Registry())
        rows = [row for row in results.matches() if row.agent == "talker"]
        task = PageSection(heading="Hall", results=results, matches=rows)
        cut_short = agent_page("Bob", [task], registry=Registry(), max_frames=50)
    write(folder, {"own.html": page, "cut.html": cut_short})
    return folder


@pytest.fixture(scope="package", params=["chromium", "firefox"])
def driver(request):
    with start_browser(request.param) as started:
        yield started


def _visitor(driver, pages, width, keyboard=False):
    from tests.report.browser.visitor import Visitor

    visitor = Visitor(driver, pages, width, keyboard)
    yield visitor
    assert not visitor.run("return window.errors")


@pytest.fixture(params=["desktop-mouse", "desktop-keys", "phone-mouse", "phone-keys"])
def anyone(request, driver, pages):
    width = 1366 if "desktop" in request.param else 375
    yield from _visitor(driver, pages, width, "keys" in request.param)


@pytest.fixture
def visitor(driver, pages):
    yield from _visitor(driver, pages, 1366)
