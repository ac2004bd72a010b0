import re

import pytest

from tests.terminal import Terminal

# The dots are on his left. The ghost on his right stands still, so no race decides the test.
CORRIDOR = "%%%%%%%%%%\n%..P   G %\n%%%%%%%%%%\n"


def steer(terminal, key, until):
    """Keys are dropped during "Ready!", so repeat one as a held key would."""
    terminal.wait_until(lambda: re.search(until, terminal.text) or terminal.press(key), until)


@pytest.mark.system
def test_clear_a_level_then_lose_a_life(tmp_path):
    path = tmp_path / "corridor.lay"
    path.write_text(CORRIDOR)
    settings = "--set", "GhostSpeed=0", "--set", "CherryProbability=1e15"
    with Terminal("play", path, "--theme", "ascii", *settings) as terminal:
        terminal.wait_for(r"Lives +3")
        steer(terminal, "left", until="Level 1 cleared")
        steer(terminal, "right", until=r"Lives +2")
        terminal.wait_for(r"(?s)Score +20\b.*Level +2.*\*{4} \.   \.   CC +11 +\*{4}")
        terminal.wait_for(r"Caught by ghost 1 \(chase\)")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.is_as_found()


def test_the_default_map_fits_80_by_24():
    with Terminal("play", "--game", "pacman", "--theme", "ascii", size=(80, 24)) as terminal:
        terminal.wait_for(r"(?s)\*{54} +Score.*home ghost.*cherry.*\*{54}.*quit")
        assert sum("**" in line for line in terminal.screen.display) == 19
