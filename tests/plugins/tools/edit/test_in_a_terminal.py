import signal

from tests.terminal import Terminal


def test_draw_a_cave_that_needs_a_shot_then_win_it_from_the_menu(tmp_path):
    with Terminal("menu", "--theme", "ascii", cwd=tmp_path) as terminal:
        terminal.click(terminal.find("Edit a map"))
        terminal.click(terminal.find("A new map"))
        terminal.wait_for(r"Par +3")
        x, y = terminal.find("@@")
        terminal.click(terminal.find("l line"))
        terminal.click((x + 8, y - 6), (x + 8, y), (x + 8, y + 6))  # a cell is 4 by 2 characters
        terminal.wait_for("It cannot be won")
        terminal.click(terminal.find("P monster"))
        terminal.click((x + 8, y))
        terminal.press("left", "A")
        terminal.wait_for(r"Par +4")
        terminal.press("ctrl-s", *"Shot", "enter")
        terminal.wait_for(r"Saved Shot\.cave")
        terminal.press("q")
        terminal.wait_for(r"Map +< Shot\.cave")
        terminal.press("p", "right", "space", "right")
        terminal.wait_for(r"Turns +2")
        terminal.press("right", "right")
        terminal.wait_for("4 turns, on par")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.is_as_found()
    assert (tmp_path / "Shot.cave").read_text().split("\n")[4] == "# SAPX  P  A#"


def test_changes_outlive_a_closed_terminal(save):
    path = save("Mine\n####\n#S X\n####\n")
    with Terminal("edit", path) as terminal:
        terminal.wait_for("Editing")
        terminal.press("right", "a")
        terminal.wait_for("not saved")
        terminal.process.kill(signal.SIGHUP)
        terminal.wait_for_exit()
        assert terminal.is_as_found()
        assert "a.cave.bak" in terminal.output
    assert "A" not in path.read_text()
    assert path.with_name("a.cave.bak").read_text() == "Mine\n####\n#SAX\n####\n"
