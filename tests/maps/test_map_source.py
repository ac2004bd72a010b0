from dataclasses import replace

import pytest

from caverna import CavernaError, MapFormat, MapSource, Registry, hookimpl, write_text
from caverna_cave import Cave


def rewritten(path, registry):
    source = MapSource.read(path, registry=registry)
    changed = replace(source, rows=tuple(row.replace("S ", "SA") for row in source.rows))
    write_text(source.path, changed.text)
    return source.path.read_bytes()


@pytest.mark.parametrize(
    "above",
    [b"", b"My cave  \n\n; by me\n", "Jeskyně\u00a01\n".encode(), "Sál ř\n".encode("cp852")],
)
@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_all_but_the_map_is_kept_byte_for_byte(registry, tmp_path, above, newline):
    path, data = tmp_path / "a.cave", (above + b"####\n#S X\n###\n\n").replace(b"\n", newline)
    path.write_bytes(data)
    assert rewritten(path, registry) == data.replace(b"S ", b"SA")


def test_the_map_is_written_in_its_plain_form(registry, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("洞\n  ####  \n  #s\u00a0x", encoding="utf-16", newline="")
    assert rewritten(path, registry).decode() == "洞\n####\n#SAX\n"


def test_one_level_of_many_changes(tmp_path):
    class Levels(Cave):
        name = "levels"
        formats = (MapFormat(extension=".lv", marks=Cave.formats[0].marks, level_separator="|;.*"),)

    class Plugin:
        @hookimpl
        def caverna_games(self):
            return [Levels]

    (tmp_path / "a.lv").write_bytes(b"; 1\n#S X\n\n; 2\n#S X\n; 3\n#S X")
    data = rewritten(tmp_path / "a#2.lv", Registry({"levels": Plugin()}))
    assert data == b"; 1\n#S X\n\n; 2\n#SAX\n; 3\n#S X"


@pytest.mark.parametrize(("text", "above"), [("", ""), ("; only a comment", "; only a comment\n")])
def test_a_file_without_a_map_has_no_rows(registry, save, text, above):
    source = MapSource.read(save(text), registry=registry)
    assert (source.game.name, source.rows, source.above) == ("cave", (), above)


def test_a_map_over_the_limit_and_a_folder_are_refused(registry, save, tmp_path):
    with pytest.raises(CavernaError, match="201 cells wide"):
        MapSource.read(save("*" * 201, "a.pacmap"), registry=registry)
    with pytest.raises(CavernaError, match="a folder"):
        MapSource.read(tmp_path, registry=registry)
