import pytest
from hypothesis import given
from hypothesis import strategies as st

from caverna_input.parser import KeyParser

KITTY = "\x1b[?15u"


def parse(*chunks):
    parser = KeyParser()
    return [(event.key, event.kind) for chunk in chunks for event in parser.feed(chunk)]


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        *[("\x1b[A", "up"), ("\x1bOB", "down"), ("\x1b[1;5C", "right"), ("\x1b[5~", "pageup")],
        *[("\x1b[1;2C", "shift-right"), ("\x1b[3~", "delete"), ("\x13", "ctrl-s")],
        *[("\x1b[<64;9;9M", "up"), ("\x1b[<65;9;9M", "down")],
        *[("W", "w"), ("ě", "ě"), (" ", "space"), ("\r", "enter"), ("\x03", "ctrl-c")],
        *[
            ("\x1bOM", "enter"),
            ("\x1bO2A", "up"),
            ("\x1b[27;2;32~", "space"),
            ("\x1b[32u", "space"),
        ],
    ],
)
def test_classic_keys_are_taps(sent, key):
    assert parse(sent) == [(key, "tap")]


@pytest.mark.parametrize(
    ("sent", "key", "kind"),
    [
        ("\x1b[32u", "space", "press"),
        ("\x1b[32;1:2u", "space", "repeat"),
        ("\x1b[32;1:3u", "space", "release"),
        ("\x1b[1;129A", "up", "press"),
        ("\x1b[1;129:3A", "up", "release"),
        ("\x1b[119;65u", "w", "press"),
        ("\x1b[119:87;2u", "w", "press"),
        ("\x1b[47:63;2u", "?", "press"),
        ("\x1b[283:50;2u", "2", "press"),
        ("\x1b[99;133u", "ctrl-c", "press"),
        ("\x1b[1089::99;5u", "ctrl-c", "press"),
        ("\x1b[1094::119u", "w", "press"),
        ("\x1b[1094:1062:119;2:3u", "w", "release"),
        ("\x1b[122::119u", "z", "press"),
        ("\x1b[246::59u", "ö", "press"),
        ("\x1b[27u", "escape", "press"),
        ("\x1b[115;5u", "ctrl-s", "press"),
        ("\x1b[57400;129u", "1", "press"),
    ],
)
def test_kitty_keys(sent, key, kind):
    assert parse(KITTY, sent) == [(key, kind)]


@pytest.mark.parametrize("flags", [0, 1, 1 + 8])
def test_a_terminal_without_the_flag_for_releases_promises_none(flags):
    assert parse(f"\x1b[?{flags}u", "\x1b[32u\x1b[C") == [("space", "tap"), ("right", "tap")]


def test_a_release_is_believed_over_the_flags():
    assert parse("\x1b[?0u\x1b[1;1:3C\x1b[32u") == [("right", "release"), ("space", "press")]


def test_the_end_of_a_paste_is_not_the_escape_key():
    parser = KeyParser()
    parser.feed("\x1b[200~text\x1b")
    assert not parser.holds_escape


@pytest.mark.parametrize(
    "sent",
    [
        *["\x1b[57441;2u", "\x1b[15~", "\x1b[I", "\x1b[?62;4c", "\x01", "\x1b[[A", "\x1b[7$"],
        *["\x1b[<1;5;5M", "\x1b[<35;5;5M", "\x1b[M qw"],
        "\x1b[200~wasd q\r\x03\x1b[A\x1b[201~",
    ],
)
def test_what_is_no_key_of_ours_is_dropped_whole(sent):
    assert parse(KITTY, sent, "x") == [("x", "tap")]


@pytest.mark.parametrize("sent", ["W", f"{KITTY}\x1b[119:87;2u"])
def test_a_capital_is_kept_for_typing_names(sent):
    assert [(event.key, event.typed) for event in KeyParser().feed(sent)] == [("w", "W")]


def test_the_mouse():
    events = KeyParser().feed("\x1b[<0;1;2M\x1b[<32;300;2M\x1b[<0;300;2m\x1b[<18;4;4M")
    assert [(event.kind, event.button, event.position) for event in events] == [
        ("press", "left", (0, 1)),
        ("drag", "left", (299, 1)),
        ("release", "left", (299, 1)),
        ("press", "right", (3, 3)),
    ]


def test_a_lone_escape_waits_for_a_pause():
    parser = KeyParser()
    assert parser.feed("\x1b") == []
    assert parser.holds_escape
    assert [event.key for event in parser.flush()] == ["escape"]


@given(st.text("\x1b[O?;:0139AMucq~$ ", max_size=30), st.integers(0, 30))
def test_where_a_read_ends_makes_no_difference(text, cut):
    assert parse(text[:cut], text[cut:]) == parse(text)
