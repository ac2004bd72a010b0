"""Reports, mostly of the stored sample of results format 1."""

import csv
import json

import pytest

from caverna.tournament.store.results import open_results
from tests.command import refusal
from tests.terminal import Terminal
from tests.tournament.contest import (
    GATED_RULES,
    MARKUP,
    SAMPLE,
    arguments,
    copy_of,
    edit,
    gated_contest,
    report,
    write,
)
from tests.tournament.made_up import write_results

PAIRS = SAMPLE.with_name("results-2")
FORMATS = [("--format", kind) for kind in ("table", "json", "csv", "html")]
LISTS = [("--matches",), ("--matches", "--format", "csv")]


def edited(tmp_path, script):
    return edit(copy_of(SAMPLE, tmp_path / "edited"), script)


def as_json(folder, *more):
    return json.loads(report(folder, "--format", "json", *more))


def as_csv(folder, *more):
    return list(csv.DictReader(report(folder, "--format", "csv", *more).splitlines()))


def played(agent, outcomes, **more):
    return [dict(more, agent=agent, map=f"{n:02}", outcome=o) for n, o in enumerate(outcomes)]


def test_format_1_opens_whole(registry):
    with open_results(SAMPLE) as results:
        assert (results.rules.seed, results.rules.limits.turn_seconds) == (1, 1)
        rows = list(results.matches())
        assert len(rows) == results.scheduled == 60
        for row in rows:
            replay = results.replay(results.find(row.id))
            assert not replay.differences(replay.simulate(replay.game(registry)))
            assert (replay.end.outcome, replay.seed) == (row.outcome, row.seed)
            assert ("<b>bold</b>" in results.log(row)) == (row.agent == MARKUP)


def test_the_sample_is_ranked_and_says_what_six_maps_cannot_tell():
    found = as_json(SAMPLE)
    columns = ("rank", "agent", "wins", "forfeit_reasons")
    assert [tuple(map(line.get, columns)) for line in found["standings"]] == [
        (1, "=1+1", 12, {}),
        (1, "quick", 12, {}),
        (3, "slow", 12, {}),
        (4, "quits", 0, {}),
        (5, MARKUP, 0, {"exception": 12}),
    ]
    best = found["standings"][0]
    assert best["score"] == pytest.approx(sum(100_000 / (102 + n) for n in range(1, 7)) / 6)
    assert best["win_rate_interval"] == pytest.approx([0.54, 1], abs=0.01)  # 6 of 6, not 12
    assert found["notes"] == [
        "With under 20 maps, clear leads hold for these maps only.",
        "Too few maps for an interval of the score: that needs 30.",
    ]
    assert all(note in report(SAMPLE) for note in found["notes"])


def test_json_keeps_every_field_of_version_1():
    sample, found = json.loads(SAMPLE.with_name("report-1.json").read_text()), as_json(SAMPLE)
    assert sample.pop("matches")[0].items() <= found["matches"][0].items()
    assert sample.pop("standings")[0].keys() <= found["standings"][-1].keys()
    assert sample.items() <= found.items()


def test_csv_keeps_its_columns_in_their_places():
    assert report(SAMPLE, "--format", "csv").startswith(
        "rank,agent,matches,wins,win_rate,forfeits,score,turn_seconds,slowest_turn_seconds,"
        "too_close_to_next,win_rate_low,win_rate_high,score_low,score_high,forfeits_"
    )


def test_an_unfinished_run_ranks_on_the_matches_that_all_have_played(tmp_path):
    rows = played("early", ["won"] * 17 + ["lost"] * 3) + played("late", ["won"] * 3)
    write_results(tmp_path, rows, agents=["idle", "late", "early"])
    columns = ("rank", "agent", "wins", "matches", "played", "win_rate")
    assert [tuple(map(line.get, columns)) for line in as_json(tmp_path)["standings"]] == [
        (1, "early", 3, 3, 20, 1),
        (1, "late", 3, 3, 3, 1),
        (3, "idle", 0, 0, 0, None),
    ]
    assert "6 of the 23 matches so far" in report(tmp_path)


def test_agents_with_no_match_in_common_are_not_ranked(tmp_path):
    rows = [*played("a", ["won"]), {"agent": "b", "map": "01", "outcome": "lost"}]
    assert {line["rank"] for line in as_json(write_results(tmp_path, rows))["standings"]} == {1}
    assert "none is ranked" in report(tmp_path, "--format", "html")


@pytest.mark.parametrize("options", FORMATS + LISTS)
def test_every_format_says_when_a_run_is_unfinished_and_only_then(tmp_path, options):
    folder = edited(tmp_path, "DELETE FROM matches WHERE outcome = 'resigned'")
    assert "unfinished" in report(folder, *options).lower()
    assert "unfinished" not in report(SAMPLE, *options).lower()


@pytest.mark.parametrize("sandbox", [None, "landlock"])
def test_every_format_says_whether_the_run_was_sandboxed(tmp_path, sandbox):
    write_results(tmp_path, played("a", ["won"]), sandbox=sandbox)
    assert as_json(tmp_path)["sandbox"] == sandbox
    assert as_csv(tmp_path)[0]["sandbox"] == (sandbox or "none")
    for kind in ("table", "html"):
        assert (", sandboxed by landlock," if sandbox else ", no sandbox,") in report(
            tmp_path, "--format", kind
        )


@pytest.mark.parametrize("options", FORMATS + LISTS)
def test_one_agents_report_holds_its_matches_and_no_others(options):
    text = report(SAMPLE, "--agent", "slow", *options)
    assert "slow" in text and "quick" not in text


@pytest.mark.parametrize("options", FORMATS)
def test_one_agents_report_leaves_out_the_tournaments_seed(tmp_path, options):
    folder = write_results(tmp_path, [{"agent": "a", "map": "m", "outcome": "won"}], seed=86420975)
    assert "86420975" not in report(folder, "--agent", "a", *options)


def test_the_table_shows_clear_leads_over_more_than_the_next_agent(tmp_path):
    wins = {"ann": 20, "bob": 16, "cy": 8, "di": 1, "ed": 0}
    rows = (
        {"agent": agent, "map": str(n), "outcome": "won" if n < count else "lost"}
        for agent, count in wins.items()
        for n in range(20)
    )
    text = report(write_results(tmp_path, rows))
    assert "Clearly ahead of\nann: cy and all below\nbob: di and all below\n\n" in text


def test_one_agents_report_keeps_its_rank():
    found = as_json(SAMPLE, "--agent", "slow")
    assert ([line["rank"] for line in found["standings"]], len(found["matches"])) == ([3], 12)


def test_every_format_has_the_ratings_and_who_beat_whom():
    best = as_json(PAIRS)["standings"][0]
    assert best["against"]["wanderer"] == {"won": 3, "drawn": 0, "lost": 1}
    assert as_csv(PAIRS)[0]["against wanderer"] == "3 won, 0 drawn, 1 lost"
    assert float(as_csv(PAIRS)[0]["rating"]) == best["rating"] > 1500
    assert "random beat wanderer 3-0-1, crashes 4-0-0" in report(PAIRS)
    for text in (report(PAIRS), report(PAIRS, "--format", "html")):
        assert f"{best['rating']:,.0f}" in text and "Who beat whom" in text


def test_a_pairs_match_is_listed_once_and_shown_from_both_sides():
    lines = report(PAIRS, "--matches").splitlines()
    match = next(line for line in lines if "against crashes" in line).split()[0]
    assert len(lines) == 12
    assert "crashes printed:" in report(PAIRS, "--match", match)
    assert as_json(PAIRS, "--match", match)["other_side"]["fault"] == "exception"


def test_groups_that_never_met_are_named(tmp_path):
    rows = played("a", ["won"] * 2, opponent="b") + played("c", ["drawn"] * 2, opponent="d")
    write_results(tmp_path, rows, pairs=["ab", "cd"])
    for kind in ("table", "json", "html"):
        assert "2 groups never met" in report(tmp_path, "--format", kind)
    assert [line["group"] for line in as_csv(tmp_path)] == ["1", "2", "2", "1"]


@pytest.mark.parametrize(("more", "lines"), [((), 5), (("--matches",), 60)])
def test_a_name_that_starts_like_a_formula_stays_text_in_csv(tmp_path, more, lines):
    report(SAMPLE, *more, "--out", tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert len(rows) == lines
    assert {row["agent"] for row in rows} == {"'=1+1", "quick", "slow", "quits", MARKUP}


def test_a_log_reaches_the_terminal_only_as_text():
    first = report(SAMPLE, "--matches").splitlines()[0]
    assert "forfeit (exception) after 2 turns" in first
    shown = report(SAMPLE, "--match", first.split()[0])
    assert "<b>bold</b>\\x1b[2J" in shown and "\x1b" not in shown


def test_a_match_of_one_turn_is_worded_as_under_run(tmp_path):
    folder = edited(tmp_path, "UPDATE matches SET turns = 1")
    assert "forfeit (exception) after 1 turn, " in report(folder, "--matches")


def test_what_is_not_a_results_file_is_refused_and_left_alone(tmp_path):
    assert "no results here" in refusal("report", tmp_path)
    assert "no match 'm0'" in refusal("report", SAMPLE, "--match", "m0")
    assert "format 99 is unknown" in refusal("report", edited(tmp_path, "PRAGMA user_version = 99"))
    write(tmp_path, {"results.sqlite": "my notes " * 99})
    assert "not a database" in refusal(*arguments(agents="random", maps="lessons", out=tmp_path))
    assert (tmp_path / "results.sqlite").read_text() == "my notes " * 99


@pytest.mark.unix
def test_a_terminal_shows_the_time_left_and_then_the_standings(tmp_path):
    write(gated_contest(tmp_path), {"gate": ""})
    with Terminal(*arguments(*GATED_RULES), cwd=tmp_path) as terminal:
        terminal.wait_for(r"\d+ of 20 matches, \d+:\d\d:\d\d left")
        (tmp_path / "gate").unlink()
        terminal.wait_for(r"gated +\d+/10")
