"""The installed command, played in a pseudo-terminal."""

import pytest

from tests.terminal import Terminal

CAVE = "#########\n#SAAPP X#\n#########\n"


def play(path, *more, **options):
    terminal = Terminal("play", path, "--theme", "ascii", *more, **options)
    terminal.wait_for("Quiver")
    return terminal


def test_a_win_with_the_raised_bow(save):
    with play(save(CAVE)) as terminal:
        terminal.press("right", "D", "space", "space")
        terminal.wait_for("Bow raised")
        terminal.press("right")
        terminal.wait_for("kills a monster")
        terminal.press("space", "d", "right", "right", "right", "right")
        terminal.wait_for(r"You won(?s:.*)Turns +8")


def test_a_win_holding_space_under_the_kitty_protocol(save):
    right = "\x1b[1;129C\x1b[1;129:3C"
    with play(save(CAVE), kitty=True) as terminal:
        terminal.wait_until(lambda: terminal.keyboard_flags == [1 + 2 + 4 + 8])
        terminal.press(right, right, "\x1b[32;129u", right, right, "\x1b[32;129:3u", right * 4)
        terminal.wait_for(r"You won(?s:.*)Turns +8")


def test_a_death_then_a_restart(save):
    with play(save(CAVE)) as terminal:
        terminal.press("right", "right", "right")
        terminal.wait_for("You lost(?s:.*)You walked into a monster")
        terminal.press("r")
        terminal.wait_for("Turns +0")
        terminal.wait_for(r"@@  AA  AA  PP  \.")


def test_navigation(save):
    with play(save(CAVE)) as terminal:
        terminal.press("1")
        terminal.wait_for("To arrow +go right")
        terminal.press("3")
        terminal.wait_for("To exit +unreachable")
        terminal.press("2", "right", "right")
        terminal.wait_for("To monster +shoot right")


def test_escape_alone_pauses(save):
    with play(save(CAVE)) as terminal:
        terminal.press("escape")
        terminal.wait_for("Paused")


def test_a_small_window_says_so_and_recovers(save):
    with play(save(CAVE)) as terminal:
        terminal.resize(30, 8)
        terminal.wait_for("Window too small: 30x8")
        terminal.resize(120, 40)
        terminal.wait_for(r"#{60}.*Quiver")


def test_the_screen_answers_while_an_agent_thinks_and_prints(save):
    agent = save("def act(observation):\n print('musing')\n while True: pass", "slow.py")
    with play(save(CAVE), "--agent", agent) as terminal:
        terminal.wait_for(r"slow \(thinking\)")
        terminal.press("?")
        terminal.wait_for("Help: cave")
        assert "musing" not in terminal.output
        terminal.press("x", "q")
        assert terminal.wait_for_exit() == 0
        assert "musing" in terminal.text


@pytest.mark.parametrize("renderer", ["tui", "text"])
@pytest.mark.parametrize("source", ["terminal", "script"])
def test_each_renderer_works_with_each_input(save, renderer, source):
    script = f"script:{save('p right wait:0.3', 'keys.txt')}"
    devices = ("--renderer", renderer, "--input", script if source == "script" else source)
    with Terminal("menu", save("#SX#"), *devices) as terminal:
        if source == "terminal":
            terminal.wait_for("Watch the AI")
            terminal.press("p", "right")
            terminal.wait_for("You won")
            terminal.press("q")
        assert terminal.wait_for_exit() == 0
        assert "You won" in terminal.output
        assert terminal.is_as_found()


def test_without_colour_everything_is_still_told_apart(save):
    with play(save("#XS APP#"), env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for(r"XX  @@      AA  PP  \.")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


def test_a_dumb_terminal_is_pointed_to_the_text_renderer():
    with Terminal("play", env={"TERM": "dumb"}) as terminal:
        assert terminal.wait_for_exit() == 2
        assert "--renderer text" in terminal.text


def test_the_users_settings_choose_theme_and_keys(save, home):
    home.mkdir()
    (home / "settings.txt").write_text("Theme: ascii\nKeys: š=3 l=right\n", encoding="utf-8")
    with Terminal("play", save("#S X#")) as terminal:
        terminal.wait_for("@@      XX")
        terminal.press("š", "l")
        terminal.wait_for(r"Turns +1(?s:.*)To exit +go right")
