import json
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest

from caverna import CavernaError, InputError, Match
from caverna.replays.recorder import Recorder
from caverna.replays.replay import Replay

SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("replay-*"))


@pytest.fixture
def alone(arena):
    return Replay.of(arena.match("#S X#", "right right"))


@pytest.fixture
def pair(arena):
    return Replay.of(arena.match("#1    2#", "right left right right"))


def parsed(replay, **changes):
    return Replay.parse(json.dumps(json.loads(replay.dump()) | changes), source="r.json")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_is_written_again_byte_for_byte(path, registry):
    replay = Replay.read(path)
    assert replay.dump() == path.read_text()
    assert replay.simulate(replay.game(registry)).results == replay.results


def test_only_several_seats_need_version_2(alone, pair):
    assert [json.loads(each.dump())["version"] for each in (alone, pair)] == [1, 2]


@pytest.mark.parametrize(
    "change", [{"score": 1000}, {"outcome": "lost"}, {"turns": 3}, {"digest": "0"}]
)
def test_verifying_checks_each_part_of_the_ending(alone, registry, change):
    forged = parsed(alone, end=json.loads(alone.dump())["end"] | change)
    differences = forged.differences(forged.simulate(forged.game(registry)))
    assert differences[0].startswith(f"{next(iter(change))}: recorded")


@pytest.mark.parametrize("change", [{"score": 1}, {"outcome": "won"}, {"outcome": "resigned"}])
def test_verifying_checks_the_opponents_ending(pair, registry, change):
    forged = replace(pair, results=(pair.end, replace(pair.results[1], **change)))
    [difference] = forged.differences(forged.simulate(forged.game(registry)))
    assert difference.startswith(f"{next(iter(change))} of seat 1: recorded")


@pytest.mark.parametrize("actions", [[["left", 10**8]], [["left", 10**4]] * 10**3])
def test_one_far_longer_than_it_says_is_refused_unexpanded(alone, actions):
    tracemalloc.start()
    with pytest.raises(InputError, match="actions for a match of 2 turns"):
        parsed(alone, actions=actions)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_one_that_claims_too_many_turns_is_refused_unless_the_limit_is_raised(alone):
    turns = 2_000_001
    end = json.loads(alone.dump())["end"] | {"turns": turns}
    text = json.dumps(json.loads(alone.dump()) | {"end": end, "actions": [["left", turns]]})
    with pytest.raises(InputError, match=r"claims 2,000,001 turns.* may have 2,000,000"):
        Replay.parse(text, source="r.json")
    assert len(Replay.parse(text, source="r.json", max_turns=turns).actions) == turns


@pytest.mark.parametrize("opponents", [[], ["a", "b"], [1], None])
def test_damaged_opponents_are_refused(pair, opponents):
    with pytest.raises(InputError, match=r"damaged replay: .*'opponents'"):
        parsed(pair, opponents=opponents)


def test_the_seats_must_be_the_games(alone, pair, registry):
    with pytest.raises(CavernaError, match="it has 2 seats, and cave has 1"):
        replace(pair, setup=alone.setup).game(registry)
    with pytest.raises(CavernaError, match="it has 1 seat, and trails has 2"):
        replace(alone, setup=pair.setup).game(registry)


def test_an_interrupted_match_keeps_its_whole_turns_and_both_names(arena, tmp_path):
    match = Match(arena.match("#1    2#").game, agent="ann", opponents=["bob"])
    for action in ("right", "left", "right"):
        match.play(action)
    Recorder(tmp_path / "r.json").save(match)
    replay = Replay.read(tmp_path / "r.json")
    assert (replay.agents, replay.actions) == (("ann", "bob"), ("right", "left"))
    assert [seat.outcome for seat in replay.results] == ["unfinished"] * 2


@pytest.mark.parametrize(
    "name", ["folder", "file/r.json", pytest.param("loop", marks=pytest.mark.unix), "x" * 300]
)
def test_a_path_that_cannot_be_written_is_refused_before_the_match(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    if name == "loop":
        (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(InputError, match="cannot be written"):
        Recorder(tmp_path / name)
