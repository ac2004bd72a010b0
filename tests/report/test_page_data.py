"""What a page holds, and what it must not."""

import re
import shutil
from dataclasses import replace

import pytest

from caverna import PageSection, Registry, agent_page, open_results
from caverna.report.formats import render
from caverna.report.pages import tournament_page as page
from tests.report.pages import page_data, unpacked
from tests.tournament.contest import MARKUP, SAMPLE, edit

PAIRS = SAMPLE.with_name("results-2")


def made(registry, folder=SAMPLE):
    warnings = []
    with open_results(folder) as results:
        text = "".join(render(results, "html", registry=registry, warn=warnings.append))
    return text, page_data(text), warnings


def turns_shown(data, match):
    frames = unpacked(data["replays"][data["replayOf"][match]])["frames"]
    turns = [frame["turn"] for frame in frames if "turn" in frame]
    return turns[0], turns[-1]


def test_the_page_stands_alone_and_holds_no_agents_markup(registry):
    text, data, warnings = made(registry)
    assert (len(data["replayOf"]), len(data["matches"]), warnings) == (60, 60, [])
    assert not re.search(r"<img|<b>bold|<i>oops|https?://", text)


def test_a_full_page_has_a_replay_of_every_agent_that_moved(registry, monkeypatch):
    monkeypatch.setattr(page, "_BOUNDS", replace(page._BOUNDS, replays=4))
    _, data, _ = made(registry)
    with open_results(SAMPLE) as results:
        agents = {results.find(match).agent for match in data["replayOf"]}
    assert agents == {"=1+1", "quick", "slow", MARKUP}


def test_a_pairs_replay_says_which_tile_is_whose(registry):
    _, data, _ = made(registry, PAIRS)
    first, second = (
        data["tiles"]["trails"][code] for code in unpacked(data["replays"][0])["teams"]
    )
    assert first["colour"] != second["colour"]


def test_a_long_replay_keeps_its_end(registry, monkeypatch):
    monkeypatch.setattr(page, "_BOUNDS", replace(page._BOUNDS, frames_each=4))
    monkeypatch.setattr("caverna.report.pages.frames._FEWEST_TURNS", 1)
    data = made(registry)[1]
    with open_results(SAMPLE) as results:
        longest = max(results.matches(), key=lambda row: row.turns)
    assert longest.turns > 4
    assert turns_shown(data, longest.id) == (longest.turns - 4, longest.turns)


@pytest.mark.parametrize(
    "damaged", ["'{'", "'[]'", "json_set(replay, '$.actions', json('[\"fly\"]'))"]
)
def test_a_damaged_replay_costs_only_itself(registry, tmp_path, damaged):
    folder = shutil.copytree(SAMPLE, tmp_path / "copy")
    edit(folder, f"UPDATE matches SET replay = {damaged} WHERE id = 'ma73f306c5930'")
    _, data, [warning] = made(registry, folder)
    assert (len(data["replayOf"]), list(data["failed"])) == (59, ["ma73f306c5930"])
    assert warning.startswith("the page lacks 1 replay. Match ma73f306c5930: ")


def test_a_page_can_be_made_without_the_game():
    _, data, [warning] = made(Registry(installed=False))
    assert (len(data["matches"]), data["replays"]) == (60, [])
    assert "no game 'cave'" in warning


def test_an_agents_page_holds_its_own_matches_of_several_folders_and_nothing_else(registry):
    with open_results(SAMPLE) as cave, open_results(PAIRS) as pairs:
        sections = [PageSection(heading=MARKUP, text=[MARKUP], table=[[MARKUP], [MARKUP]])]
        for results, agent in ((cave, "slow"), (pairs, "random")):
            own = [row for row in results.matches() if row.agent == agent]
            sections.append(PageSection(heading="Task", results=results, matches=own))
        text = agent_page(MARKUP, sections, registry=registry, subtitle=MARKUP)
        rows = [row for section in sections for row in section.matches]
        secrets = [str(secret) for row in rows for secret in (row.id, row.seed)]
    data = page_data(text)
    assert (len(data["matches"]), set(data["tiles"])) == (20, {"cave", "trails"})
    secrets += ["quick", "quits", "wanderer", "crashes", "Traceback", "results-", ".py'", "<img"]
    assert [secret for secret in secrets if secret in text] == []
    assert "tournament" not in data


def test_on_an_agents_page_matches_with_a_note_get_replays_first(registry):
    with open_results(SAMPLE) as results:
        rows = list(results.matches())
        notes = {rows[-1].id: "Too slow."}
        section = PageSection(heading="Task", results=results, matches=rows, notes=notes)
        text = agent_page("Ann", [section], registry=registry)
    assert "Too slow." in text and "60" in page_data(text)["replayOf"]
    assert len(page_data(text)["replayOf"]) < 60


def test_failures_come_first_with_their_ends_however_little_room_there_is(registry):
    with open_results(SAMPLE) as results:
        rows = sorted(results.matches(), key=lambda row: -row.turns)
        failures = [rows[3], rows[-1]]
        section = PageSection(
            heading="Task",
            results=results,
            matches=rows,
            notes={row.id: "Not good enough." for row in failures},
            passed={row.id: row not in failures for row in rows},
        )
        text = agent_page("Ann", [section], registry=registry, max_frames=0)
    data = page_data(text)
    assert re.findall(r'class="badge \w+">(\w+)', text) == ["failed"] * 2 + ["passed"] * 58
    assert [turns_shown(data, id) for id in data["replayOf"]] == [(0, r.turns) for r in failures]
    assert text.count(">Not good enough.<") == 1
