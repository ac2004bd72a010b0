import pytest

from tests.command import caverna, refusal

CAVE = "#SA P X#"
KEYS = "# fetch the arrow\nRight space+right  wait:0,5\nd*4\n"


def test_keys_from_a_pipe_win_a_cave(save):
    assert "** You won **" in caverna("play", save(CAVE), "--renderer=text", stdin=KEYS).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_keys_from_a_file_as_editors_save_it(save, tmp_path, encoding):
    path = tmp_path / "keys.txt"
    path.write_bytes(KEYS.replace("\n", "\r\n").encode(encoding))
    done = caverna("play", save(CAVE), "--renderer=text", f"--input=script:{path}")
    assert "** You won **" in done.stdout


def test_a_bad_word_is_named_before_play_starts(save):
    script = save("right\n  rihgt", "keys.txt")
    message = refusal("play", save(CAVE), "--renderer=text", f"--input=script:{script}")
    assert "keys.txt:2:3: 'rihgt' is no key" in message
