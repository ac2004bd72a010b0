"""Map files as people save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caverna import CavernaError, InputError, MapFormat, find_maps, load_game, parse_game
from caverna.maps.reader import read_layout

ROWS = ("#######", "#S  A #", "# ## P#", "#    X#", "#######")
CLEAN = "\n".join(ROWS) + "\n"

SAME_AS_CLEAN = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "no final newline": CLEAN.rstrip().encode(),
    "dos end of file": CLEAN.encode() + b"\x1a",
    "empty lines round it": f"\n \n{CLEAN}\n\t\n".encode(),
    "trailing blanks": CLEAN.replace("\n", " \t\n").encode(),
    "indented": "".join(f"    {row}\n" for row in ROWS).encode(),
    "indented by tabs": "".join(f"\t{row}\n" for row in ROWS).encode(),
    "lower case": CLEAN.lower().encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "no-break spaces in a code page": CLEAN.replace(" ", "\u00a0").encode("cp1250"),
    "title": f"Level one\n{CLEAN}".encode(),
    "title that is all marks": f"Pass\n{CLEAN}".encode(),
    "comment of walls": f"; #######\n{CLEAN}".encode(),
    "title in cyrillic": f"Пещера\n\n{CLEAN}".encode("cp1251"),
    "title in czech": f"Jeskyně… č. 1\n{CLEAN}".encode("cp1250"),
    "title in japanese": f"洞窟\n{CLEAN}".encode("shift_jis"),
}

REFUSED = {
    "no start": (CLEAN.replace("S", " "), (1, 1), "no start"),
    "two starts": (CLEAN.replace("X", "S"), (4, 6), "first is at line 2, column 2"),
    "unknown mark": (CLEAN.replace("A", "?"), (2, 5), "unknown mark '?'"),
    "typo in the top wall": (CLEAN.replace("###", "#3#", 1), (1, 2), "unknown mark '3'"),
    "place counts titles and indent": ("Title\n\n  #S!#\n", (3, 5), "unknown mark '!'"),
    "tab": (CLEAN.replace("S  ", "S\t"), (2, 3), "a tab"),
    "empty": (" \n\n", (1, 1), "empty"),
    "only comments": ("; nothing\n", (1, 1), "only comments"),
    "binary": ("#S#\n\x00\x01\x02#####", (2, 1), "binary"),
    "a picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", (3, 1), "binary"),
    "a video": (b"\0\0\0\x18ftypmp42", (1, 1), "binary"),
    "half a UTF-16 character": (CLEAN.encode("utf-16")[:-1], (1, 1), "binary"),
    "a mark in a code page": (CLEAN.replace("A", "\xc1").encode("cp1252"), (2, 5), "byte c1"),
    "an invisible mark": (CLEAN.replace("A", "\u3000"), (2, 5), r"unknown mark '\u3000'"),
    "collapsed": ("#######\n#S #\n### ###\n# X#\n#######\n", (2, 3), "pasted from a web page"),
    "too wide": ("S" + "#" * 2000, (1, 2001), "2,001 cells wide"),
    "too tall": ("S\n" + "#\n" * 2000, (2001, 1), "2,001 cells tall"),
}


@pytest.fixture
def load(tmp_path, registry):
    def load(content, name="map.cave", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_game(path, registry=registry, **options)

    return load


@pytest.mark.parametrize("name", ["map.cave", "map.txt"])
@pytest.mark.parametrize("variant", SAME_AS_CLEAN)
def test_reads_as_the_clean_file(load, variant, name):
    game = load(SAME_AS_CLEAN[variant], name)
    assert (game.name, game.layout.rows) == ("cave", ROWS)


@pytest.mark.parametrize("fault", REFUSED)
def test_names_the_place_and_the_cause(load, fault):
    text, place, cause = REFUSED[fault]
    with pytest.raises(InputError) as caught:
        load(text)
    assert (caught.value.line, caught.value.column) == place
    assert cause in caught.value.cause
    assert caught.value.source.endswith("map.cave")


def test_missing_blanks_are_floor(load):
    assert load("####\n S\n## #\n").layout.rows == ("####", " S  ", "## #")


def test_a_blank_row_is_floor_and_warned_of_between_walled_rows(load):
    layout = load("#S#\n\n#X#\n").layout
    assert layout.rows == ("#S#", "   ", "#X#")
    assert ":2:1: a blank row" in layout.warnings[0]
    assert load("S \n\n X\n").layout.warnings == ()


def test_a_huge_file_is_refused_by_its_size(tmp_path, registry):
    path = tmp_path / "huge.cave"
    with path.open("wb") as file:
        file.truncate(20 << 20)  # no larger, since Windows writes every byte
    with pytest.raises(InputError, match="too large: a map may have 2,000 x 2,000"):
        load_game(path, registry=registry)


@pytest.mark.parametrize(
    ("text", "name", "game", "extension"),
    [
        ("****\n*C.*\n****", "a.map", None, ".pacmap"),
        ("%%%%\n%P.%\n%%%%", "a.txt", None, ".lay"),
        ("%%%%\n%P.%\n%%%%", "a.cave", "pacman", ".lay"),
        ("#SX#", "A.CAVE", None, ".cave"),
    ],
)
def test_the_game_is_chosen_by_flag_then_extension_then_content(load, text, name, game, extension):
    assert load(text, name, game=game).layout.format.extension == extension


def test_a_settings_file_given_as_a_map_is_pointed_to_config(load):
    with pytest.raises(InputError, match="goes after --config"):
        load("Difficulty: HARD\n", "settings.txt")


def test_a_tie_names_both(load):
    with pytest.raises(InputError, match=r"cave \(.cave\) and pacman \(.lay\) equally"):
        load("P", "a.txt")


def test_a_folder_gives_its_maps_in_natural_order(tmp_path, registry):
    for name in ("10.cave", "2.txt", "README.md", "expected.json", ".hidden"):
        (tmp_path / name).write_text(CLEAN)
    assert [file.name for file in find_maps(tmp_path, registry.map_sets)] == ["2.txt", "10.cave"]


def test_a_folder_with_no_maps_does_not_hide_a_set(tmp_path, monkeypatch, registry):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ai-cases").mkdir()
    assert len(find_maps("ai-cases", registry.map_sets)) == 8


def test_bundled_maps_are_found_by_name_and_misspellings_helped(registry):
    assert load_game("01-daylight", registry=registry).layout.name == "lessons/01-daylight"
    with pytest.raises(CavernaError, match="Did you mean '01-daylight'"):
        load_game("01-daylite", registry=registry)


@given(st.text("#SXPA *C.%Go\t\r\n;é\x1b", max_size=40))
def test_any_text_is_a_rectangle_or_a_clear_error(registry, text):
    try:
        layout = parse_game(text, registry=registry).layout
    except InputError as error:
        assert error.cause
    else:
        assert {len(row) for row in layout.rows} == {layout.width}
        assert len(layout.cells("start")) == 1


def test_marks_may_share_a_meaning():
    marks = {"#": "wall", "%": "wall", "@": "start", "+": "start"}
    lines = ["A title", "%%%%?", "#+ %#"]
    with pytest.raises(InputError, match="2:5: unknown mark"):
        read_layout(lines, MapFormat(extension=".two", marks=marks), name="", source="")
    layout = read_layout(lines[2:], MapFormat(extension=".two", marks=marks), name="", source="")
    assert layout.start == (1, 0)
    assert layout.cells("wall") == [(0, 0), (3, 0), (4, 0)]


def test_a_title_in_a_code_page_is_kept_as_text_that_can_be_written(load):
    layout = load(f"Caf\xe9\n{CLEAN}".encode("cp1252")).layout
    assert layout.skipped == ((1, "Caf\ufffd"),)
