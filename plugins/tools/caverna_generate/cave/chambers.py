"""Splits a cave into the parts that its monsters close off."""

from dataclasses import dataclass, field

from caverna_generate.cave.rock import MONSTER, WALL, Rock


@dataclass(eq=False)
class Chamber:
    """The floor that one kill opens, once the parent chamber is open."""

    entrance: int
    """The spot of the monster that guards it. For the first chamber it is the start."""
    parent: "Chamber | None" = None
    depth: int = 0
    """The fewest monsters on any way to it from the start."""
    free: list[int] = field(default_factory=list)
    """Its spots with nothing on them. There are none if one guard stands right behind another."""
    children: list["Chamber"] = field(default_factory=list)

    def route(self) -> list["Chamber"]:
        """The chambers that lead from the start to this one, both included."""
        route = [self]
        while parent := route[-1].parent:
            route.append(parent)
        return route[::-1]


def find_chambers(rock: Rock, start: int) -> list[Chamber]:
    """In order of depth. The search is breadth first, so each depth is the smallest possible."""
    unclaimed = rock.marks.copy()
    unclaimed[start] = WALL
    chambers = [Chamber(start)]
    for chamber in chambers:
        spots = [chamber.entrance]
        for spot in spots:
            for step in rock.steps:
                near = spot + step
                if unclaimed[near] == MONSTER:
                    chamber.children.append(Chamber(near, chamber, chamber.depth + 1))
                elif unclaimed[near] != WALL:
                    spots.append(near)
                unclaimed[near] = WALL
        chamber.free = spots[1:]
        chambers += chamber.children
    return chambers
