import pytest

from tests.command import caverna, caverna_json


def test_it_lists_skipped_lines_as_text_and_warns_on_stderr(save):
    done = caverna("check", save("My \x1b[2J cave\n#SA#\n\n#PX#"))
    assert done.stdout.endswith(
        "a.cave: ok, cave 4x3, 1 exit, 1 monster, 1 arrow\n  skipped line 1: My \\x1b[2J cave\n"
    )
    assert "a.cave:3:1: a blank row" in done.stderr


def test_it_goes_on_after_a_bad_file_and_exits_with_2(save):
    done = caverna("check", save("#S?#", "bad.cave"), "missing.cave", save("#S#"), status=2)
    assert "bad.cave:1:3: unknown mark '?'" in done.stderr
    assert "missing.cave: no such file" in done.stderr
    assert "a.cave: ok" in done.stdout


def test_it_checks_settings_with_a_set(save):
    verdicts = caverna_json("check", "ai-cases", "--config", save("SIGHT = Full", "settings"))
    assert [each["settings"] for each in verdicts] == [{"sight": "full"}] * 8


@pytest.mark.unix
def test_settings_from_a_pipe_serve_every_map():
    checked = caverna_json("check", "lessons", "--config", "/dev/stdin", stdin="sight: full")
    assert len(checked) > 1
    assert {each["settings"]["sight"] for each in checked} == {"full"}
