"""The cave as far as it has been seen."""

from collections.abc import Callable, Container

from caverna import DIRECTIONS, View

Place = complex
"""The complex number x + yj, counted from the start. It is quicker to add and hash than a tuple."""

WALL, FLOOR, EXIT, MONSTER, ARROW, UNSEEN, CAVER = "# XPA.@"
CLEAR = FLOOR + ARROW + EXIT
STEPS = {way: complex(*step) for way, step in DIRECTIONS.items()}
AROUND = tuple(STEPS.values())


class Memory:
    def __init__(self) -> None:
        self.here: Place = 0j
        self.heading: Place = 1
        self.turn = 0
        self.marks: dict[Place, str] = {}
        self.unexplored: set[Place] = set()
        """Cells worth a look: unseen floor, and where floor runs on out of the window."""
        self.arrows: set[Place] = set()
        self.exits: set[Place] = set()
        self.visited: set[Place] = set()
        self.quiver = self.arrows_left = self.monsters_left = 0
        # The explorer is not told which kind of sight it has, so it notes what each offset has
        # shown.
        self.window: set[Place] = set()
        self.ever_lit: set[Place] = set()
        self.ever_dark: set[Place] = set()

    def look(self, view: View) -> None:
        facts = view.facts
        self.turn += 1
        unchanged = self.here in self.visited and facts["monsters"] == self.monsters_left
        self.quiver = facts["quiver"]
        self.arrows_left, self.monsters_left = facts["arrows"], facts["monsters"]
        if unchanged:
            return
        self.visited.add(self.here)
        left, top = view.position
        for y, row in enumerate(view.rows, -top):
            for x, mark in enumerate(row, -left):
                offset = complex(x, y)
                self.window.add(offset)
                if mark != WALL:
                    (self.ever_dark if mark == UNSEEN else self.ever_lit).add(offset)
                self._note(self.here + offset, FLOOR if mark == CAVER else mark)

    def walk_to(
        self, is_goal: Callable[[Place], bool], over: Container[str] = CLEAR
    ) -> list[Place]:
        """The cells of a shortest walk to the nearest goal, from the next on; none if no way."""
        marks, came_from = self.marks, {self.here: self.here}
        # In a tie it goes straight on, so that it crosses a hall in lanes and not in zigzags.
        steps = [self.heading * turn for turn in (1, 1j, -1j, -1)]
        queue = [self.here]
        for place in queue:
            for step in steps:
                near = place + step
                if near in came_from:
                    continue
                came_from[near] = place
                if is_goal(near):
                    walk = [near]
                    while (near := came_from[near]) != self.here:
                        walk.append(near)
                    return walk[::-1]
                if marks.get(near, WALL) in over:
                    queue.append(near)
        return []

    def _note(self, place: Place, mark: str) -> None:
        old = self.marks.get(place)
        if old == mark or (old and mark == UNSEEN):
            return
        self.marks[place] = mark
        for places, kind in ((self.unexplored, UNSEEN), (self.arrows, ARROW), (self.exits, EXIT)):
            (places.add if mark == kind else places.discard)(place)
        if mark != WALL:
            self.unexplored.update(
                place + step for step in AROUND if place + step not in self.marks
            )
