"""Commands and files as Windows has them."""

import os
import threading

import pytest

from caverna import CavernaError, read_text, shell_command, write_text
from caverna.support import shell

on_windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(shell, "_WINDOWS", True)


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (
            ["caverna", "run", r"C:\maps\Ľ.cave", "--set", "a=1"],
            r"caverna run C:\maps\Ľ.cave --set a=1",
        ),
        (["caverna", "my bot.py", "", "$x", "a,b", "@a"], "caverna 'my bot.py' '' '$x' 'a,b' '@a'"),
        (["caverna", "O'Neil", "O’Neil", "-a.b"], "caverna 'O''Neil' 'O’’Neil' '-a.b'"),
        ([r"C:\Program Files\python.exe", "-m", "pip"], r"& 'C:\Program Files\python.exe' -m pip"),
    ],
)
def test_a_printed_command_suits_powershell(windows, words, text):
    assert shell_command(words) == text


def test_a_backslash_is_part_of_a_word(windows):
    text = r'"C:\Program Files\bot.exe" .\new\table.txt \\host\share\ #1'
    words = [r"C:\Program Files\bot.exe", r".\new\table.txt", "\\\\host\\share\\", "#1"]
    assert shell.split_command(text) == words


def test_a_long_path_can_be_written_and_read(tmp_path):
    path = tmp_path.joinpath(*["a long name " * 5 + "!"] * 5, "n" * 250)
    write_text(path, "kept")
    assert read_text(path, max_bytes=9, limit="") == "kept"


def test_a_file_that_is_open_for_a_moment_is_still_replaced(save):
    path = save("old")
    threading.Timer(0.1, path.open().close).start()
    write_text(path, "new")
    assert path.read_text() == "new"


@on_windows
def test_a_file_that_stays_open_is_left_as_it_was(save):
    path = save("old")
    with path.open(), pytest.raises(CavernaError, match="open in another program"):
        write_text(path, "new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
