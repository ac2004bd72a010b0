"""One turn in the cave."""

from caverna import DIRECTIONS, Step
from caverna_cave.events import BUMPED, EATEN, EMPTY_QUIVER, ESCAPED, PICKED_UP, Shot
from caverna_cave.state import ARROW, EXIT, MONSTER, WALL, CaveState, Terrain

MOVES = dict(DIRECTIONS)
SHOTS = {f"shoot-{direction}": direction for direction in DIRECTIONS}


def walk(terrain: Terrain, state: CaveState, direction: str) -> Step[CaveState]:
    (x, y), quiver, taken, killed = state
    dx, dy = MOVES[direction]
    cell = x + dx, y + dy
    mark = terrain.mark(x + dx, y + dy)
    if mark == WALL:
        return Step(state=state, events=(BUMPED,))
    if mark == ARROW and cell not in taken:
        return Step(state=CaveState(cell, quiver + 1, taken | {cell}, killed), events=(PICKED_UP,))
    after = CaveState(cell, quiver, taken, killed)
    if mark == EXIT:
        return Step(state=after, events=(ESCAPED,))
    if mark == MONSTER and cell not in killed:
        return Step(state=after, events=(EATEN,))
    return Step(state=after)


def shoot(terrain: Terrain, state: CaveState, direction: str) -> Step[CaveState]:
    (x, y), quiver, taken, killed = state
    if not quiver:
        return Step(state=state, events=(EMPTY_QUIVER,))
    dx, dy = MOVES[direction]
    while True:
        x, y = x + dx, y + dy
        mark = terrain.mark(x, y)
        hit = mark == MONSTER and (x, y) not in killed
        if hit or mark == WALL:
            break
    after = CaveState(state.position, quiver - 1, taken, killed | {(x, y)} if hit else killed)
    return Step(state=after, events=(Shot(direction=direction, stop=(x, y), killed=hit),))
