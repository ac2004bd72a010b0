"""A shot, a kill and a death."""

from collections.abc import Iterator

from caverna import DIRECTIONS, Cell, Frame, Scene
from caverna_cave import look
from caverna_cave.events import Shot
from caverna_cave.sight import REACH

_SECONDS_A_CELL = 0.045
_SECONDS_OF_IMPACT, _SECONDS_OF_A_KILL, _SECONDS_A_BITE = 0.12, 0.3, 0.15


def shot(scene: Scene, shooter: Cell, event: Shot) -> Iterator[Frame]:
    """The arrow on its way across the window, and what it hits there."""
    dx, dy = DIRECTIONS[event.direction]
    length = abs(event.stop[0] - shooter[0]) + abs(event.stop[1] - shooter[1])
    stills = [
        (n, look.FLYING[event.direction], _SECONDS_A_CELL) for n in range(1, min(length, REACH + 1))
    ]
    if event.killed:
        stills.append((length, look.SLAIN, _SECONDS_OF_A_KILL))
    else:
        stills.append((length, look.IMPACT, _SECONDS_OF_IMPACT))
    for flown, tile, seconds in stills:
        if flown <= REACH:
            cell = REACH + dx * flown, REACH + dy * flown
            yield Frame(scene=scene.with_tile(cell, tile), seconds=seconds)


def death(scene: Scene) -> Iterator[Frame]:
    for tile in (look.POUNCING, look.FEEDING, look.POUNCING):
        yield Frame(scene=scene.with_tile((REACH, REACH), tile), seconds=_SECONDS_A_BITE)
