"""The cave as a game plugin."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, Literal

from caverna import (
    DIRECTION_KEYS,
    Cell,
    Choice,
    Chord,
    Frame,
    Game,
    KeyMap,
    Layout,
    Scene,
    SearchProblem,
    Settings,
    Step,
    Target,
    View,
)
from caverna_cave import animations, look
from caverna_cave.events import EATEN, Shot
from caverna_cave.rules import MOVES, SHOTS, shoot, walk
from caverna_cave.sight import REACH, SIGHTS
from caverna_cave.state import EXIT, FLOOR, FORMAT, MONSTER, START, WALL, CaveState, Terrain
from caverna_cave.window import CAVER, Window

_CENTRE = (REACH, REACH)
_CACHES = ("_terrain", "_window", "_open_ways", "_remaining", "_joined")
"""Left out of a pickle or a copy, and made again."""
_LIGHT = {"near": 5.5, "shadow": 4.5, "full": 8}


class Cave(Game[CaveState]):
    """Find the exit, shoot the monsters in the way, see only what is near."""

    name = "cave"
    summary = "Find the exit, shoot the monsters in the way, see only what is near"
    guide = (
        "Step on an exit to win. Monsters never move, and stepping on one loses.\n"
        "Walk over arrows to fill your quiver. A shot flies straight and kills the\n"
        "first monster in its way. Arrows are scarce: not every monster is worth one."
    )
    formats = (FORMAT,)
    tiles = look.TILES
    options = (
        Choice(name="sight", summary="How far you see", default="near", choices=tuple(SIGHTS)),
    )
    actions = (*MOVES, *SHOTS)
    keys = KeyMap(
        chord=Chord(
            hold="space",
            keys={key: f"shoot-{direction}" for key, direction in DIRECTION_KEYS.items()},
            verb="shoot",
            ready="Bow raised",
        )
    )
    default_map = "lessons/01-daylight"

    def __init__(self, layout: Layout, settings: Settings) -> None:
        super().__init__(layout, settings)
        self._terrain = Terrain(layout)
        self._window = Window(self._terrain, settings["sight"])
        self._open_ways = lru_cache(maxsize=4096)(self._find_open_ways)
        # Cached, because the navigator asks at every key and a large cave has many objects.
        self._remaining = lru_cache(maxsize=4)(frozenset[Cell].difference)
        self._joined = lru_cache(maxsize=2)(frozenset[Cell].union)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _CACHES}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Cave.__init__(self, state["layout"], state["settings"])
        vars(self).update(state)

    def start(self) -> CaveState:
        return CaveState(self._terrain.start)

    def step(self, state: CaveState, action: str, rng: Random) -> Step[CaveState]:
        if action in MOVES:
            return walk(self._terrain, state, action)
        return shoot(self._terrain, state, SHOTS[action])

    def outcome(self, state: CaveState) -> Literal["won", "lost"] | None:
        x, y = position = state.position
        mark = self._terrain.rows[y][x]
        if mark == EXIT:
            return "won"
        if mark == MONSTER and position not in state.killed:
            return "lost"
        return None

    def position(self, state: CaveState) -> Cell:
        return state.position

    def useful_actions(self, state: CaveState) -> tuple[str, ...]:
        ways = self._open_ways(state.position)
        return (*ways, *SHOTS) if state.quiver else ways

    def view(self, state: CaveState) -> View:
        terrain = self._terrain
        facts = {
            "quiver": state.quiver,
            "arrows": terrain.arrow_count - len(state.taken),
            "monsters": terrain.monster_count - len(state.killed),
        }
        return View(rows=self._window.rows(state), position=_CENTRE, facts=facts)

    def scene(self, state: CaveState) -> Scene:
        x, y = state.position
        rows = self._window.rows(state)
        scene = Scene(
            grid=tuple(tuple(look.TILE_BY_GLYPH[glyph] for glyph in row) for row in rows),
            origin=(x - REACH, y - REACH),
            focus=_CENTRE,
            status=(("Quiver", str(state.quiver)),),
            legend=look.LEGEND,
            light=_LIGHT[self.settings["sight"]],
        )
        if self.outcome(state) == "lost":
            return replace(scene.with_tile(_CENTRE, look.FEEDING), captions=((_CENTRE, "eaten"),))
        return scene

    def overview(self, state: CaveState) -> tuple[str, ...]:
        rows = [row.replace(START, FLOOR) for row in self._terrain.rows]
        changed = dict.fromkeys(state.taken | state.killed, FLOOR) | {state.position: CAVER}
        for (x, y), glyph in changed.items():
            rows[y] = rows[y][:x] + glyph + rows[y][x + 1 :]
        return tuple(rows)

    def animation(self, before: CaveState, step: Step[CaveState]) -> Iterator[Frame]:
        for event in step.events:
            if isinstance(event, Shot):
                yield from animations.shot(self.scene(before), before.position, event)
            elif event == EATEN:
                yield from animations.death(self.scene(step.state))

    def targets(self, state: CaveState) -> tuple[Target, ...]:
        arrows = self._remaining(self._terrain.arrows, state.taken)
        monsters = self._remaining(self._terrain.monsters, state.killed)
        return (
            Target(name="arrow", cells=arrows, counted_as="Arrows"),
            Target(name="monster", cells=monsters, verb="shoot", counted_as="Monsters"),
            Target(name="exit", cells=self._terrain.exits),
        )

    def obstacles(self, state: CaveState) -> frozenset[Cell]:
        monsters = self._remaining(self._terrain.monsters, state.killed)
        return self._joined(monsters, self._terrain.exits)

    def search_problem(self, state: CaveState) -> SearchProblem[Any]:
        from caverna_cave.solver import CaveProblem

        return CaveProblem(self._terrain, state)

    def _find_open_ways(self, position: Cell) -> tuple[str, ...]:
        x, y = position
        mark = self._terrain.mark
        return tuple([way for way, (dx, dy) in MOVES.items() if mark(x + dx, y + dy) != WALL])
