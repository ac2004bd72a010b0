import pytest
from prompt_toolkit.win32_types import INPUT_RECORD

from caverna_input.console_events import RecordParser
from tests.plugins.frontends.input.records import down, mouse, tap, up

LEFT_ALT, ALT_GR, CTRL, SHIFT = 0x2, 0x9, 0x8, 0x10


def parse(*reads):
    parser = RecordParser()
    return [f"{event.key} {event.kind}" for records in reads for event in parser.feed(records)]


def test_a_held_key_is_pressed_repeats_and_is_released():
    events = parse([down(" ")], [down(" "), down(" "), up(" ")])
    assert events == ["space press", "space repeat", "space repeat", "space release"]


def test_a_release_straight_after_each_press_makes_taps():
    assert parse(tap(" ") * 2, tap("right")) == ["space tap", "space tap", "right tap"]


def test_only_a_key_never_seen_held_is_worth_a_wait():
    parser = RecordParser()
    parser.feed([down("right")])
    assert parser.may_end_in_a_tap([down(" ")])
    assert not parser.may_end_in_a_tap([down("right")])
    assert not parser.may_end_in_a_tap(tap(" "))


def test_a_release_names_the_key_that_was_pressed():
    events = parse([down("?", code=0xBF, state=SHIFT)], [up("shift"), up("/", code=0xBF)])
    assert events == ["? press", "? release"]


def test_a_lost_release_does_not_turn_the_next_press_into_a_repeat():
    assert parse([down("A", state=SHIFT)], [up("shift")], [down("a")]) == ["a press", "a press"]


def test_leaving_the_window_lets_go_of_every_key():
    assert parse([down(" ")], [INPUT_RECORD(EventType=0x10)]) == ["space press", "space release"]


@pytest.mark.parametrize(
    ("records", "keys"),
    [
        ([up("\r")], []),
        (tap("q", state=LEFT_ALT), []),
        (tap("#", code=ord("X"), state=ALT_GR), [("#", "")]),
        (tap("\x13", code=ord("S"), state=CTRL), [("ctrl-s", "")]),
        (tap("W", state=SHIFT), [("w", "W")]),
        (tap("ц", code=ord("W")), [("w", "ц")]),
        (tap("left", state=SHIFT), [("shift-left", "")]),
        (tap("\0", code=0x1B), [("escape", "")]),
        ([mouse((0, 0), buttons=-120 << 16, flags=4)], [("down", "")]),
    ],
)
def test_keys(records, keys):
    assert [(event.key, event.typed) for event in RecordParser().feed(records)] == keys


def test_the_mouse():
    moves = [mouse((1, 1), flags=1), mouse((1, 2), buttons=1), mouse((5, 2), buttons=1, flags=1)]
    events = RecordParser().feed([*moves, mouse((5, 2))])
    assert [(event.kind, event.position) for event in events] == [
        ("press", (1, 2)),
        ("drag", (5, 2)),
        ("release", (5, 2)),
    ]
