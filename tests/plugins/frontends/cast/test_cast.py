import json

import pyte

from tests.command import caverna, refusal


def last_screen(recording):
    """Plays it as asciinema would."""
    header, *events = map(json.loads, recording.splitlines())
    assert header["version"] == 2
    times = [time for time, _, _ in events]
    assert times == sorted(times)
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    for _, kind, text in events:
        assert kind == "o"
        stream.feed(text)
    return times[-1], "\n".join(screen.display)


def test_a_watched_game_is_recorded_at_game_speed_whatever_the_agent_prints(save):
    agent = save("def act(observation):\n    print('!')\n    return 'right'", "bot.py")
    output = caverna("play", save(f"S{' ' * 59}X"), "--agent", agent, "--renderer=cast").stdout
    seconds, screen = last_screen(output)
    assert seconds == 60 / 6
    assert "bot won" in screen


def test_a_replay_is_recorded_to_a_file(tmp_path):
    replay, cast = tmp_path / "replay.json", tmp_path / "game.cast"
    caverna("run", "classic", "--agent", "greedy", "--max-turns", 20, "--record", replay)
    caverna("replay", replay, "--renderer", f"cast:{cast}")
    assert "Turns: 20 of 20" in last_screen(cast.read_text())[1]


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    assert "cannot be written" in refusal("play", "--renderer", f"cast:{tmp_path}/no/game.cast")


def test_a_file_that_is_no_recording_is_never_replaced(save):
    cave = save("SX")
    assert "not a recording" in refusal("play", cave, "--renderer", f"cast:{cave}")
    assert cave.read_text() == "SX"
