"""Where to stand to learn more about what cannot be walked to."""

from collections.abc import Callable

from caverna_explorer.memory import CLEAR, UNSEEN, WALL, Memory, Place


def lookout_test(memory: Memory) -> Callable[[Place], bool]:
    """Tells whether a cell should give a view of something unexplored."""
    marks, unexplored = memory.marks, memory.unexplored

    def shows(place: Place, offset: Place) -> bool:
        if marks.get(place + offset) != UNSEEN:
            return True  # walls show in the whole window
        if offset not in memory.ever_lit:
            return False
        halfway = complex(round(offset.real / 2), round(offset.imag / 2))
        return offset not in memory.ever_dark or marks.get(place + halfway) != WALL

    def is_lookout(place: Place) -> bool:
        if place in memory.visited or marks.get(place, WALL) not in CLEAR:
            return False
        return any(shows(place, o) for o in memory.window if place + o in unexplored)

    return is_lookout
