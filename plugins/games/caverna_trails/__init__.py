"""A game for two riders, who move at the same time and each leave a wall behind.

Three methods make it one for two seats: `for_player`, `movers` and `step_all`.
"""

import copy
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple, Self

from caverna import (
    Cell,
    Event,
    Game,
    Layout,
    MapFormat,
    MapSet,
    Scene,
    Settings,
    Step,
    Tile,
    hookimpl,
)

FORMAT = MapFormat(
    extension=".trails", marks={"#": "wall", "1": "start", "2": "second start"}, required="12"
)

BALL = ".####. #++++# #+oo+# #+oo+# #++++# .####."
RIDERS = (
    Tile(meaning="rider 1", glyph="1", symbol="◖1", pictures=BALL, colour="cyan"),
    Tile(meaning="rider 2", glyph="2", symbol="2◗", pictures=BALL, colour="orange"),
)
TRACKS = (
    Tile(meaning="track of 1", glyph="+", symbol="▒▒", colour="cyan", solid=True),
    Tile(meaning="track of 2", glyph="=", symbol="░░", colour="orange", solid=True),
)
CRASH = Tile(meaning="crash", glyph="X", symbol="><", sprite=("▝▖▗▘", "▗▘▝▖"), colour="red")
WALL = Tile(meaning="wall", glyph="#", symbol="██", colour="grey", solid=True, texture="maze")
FLOOR = Tile(meaning="floor", glyph=" ")


class State(NamedTuple):
    """Only what changes. The annotations tell Caverna how to store it as JSON."""

    riders: tuple[Cell, ...]
    tracks: tuple[frozenset[Cell], ...]
    """Where each rider has been, its present cell included."""
    crashed: frozenset[int]


class Crash(Event):
    def __init__(self, player: int) -> None:
        self.player = player

    def __str__(self) -> str:
        return f"Rider {self.player + 1} crashed."


class Trails(Game[State]):
    name = "trails"
    summary = "Two riders, each leaving a wall: the first to crash loses"
    guide = (
        "You both move at once, and keep going until you turn. A wall or a track ends\n"
        "your ride, and so does meeting head on. If you crash together, it is a draw."
    )
    formats = (FORMAT,)
    tiles = (*RIDERS, *TRACKS, CRASH, WALL, FLOOR)
    players = 2
    turns_per_second = 6
    me = 0
    """The seat from which this copy of the game is seen."""

    def __init__(self, layout: Layout, settings: Settings) -> None:
        super().__init__(layout, settings)
        second = layout.cells("second start")
        if len(second) != 1:
            raise layout.error(second[-1] if second else (0, 0), "the map needs exactly one '2'.")

    def for_player(self, player: int) -> Self:
        seat = copy.copy(self)
        seat.me = player
        return seat

    def start(self) -> State:
        riders = (self.layout.start, *self.layout.cells("second start"))
        return State(riders, tuple(frozenset([cell]) for cell in riders), frozenset())

    def movers(self, state: State) -> tuple[int, ...]:
        return 0, 1

    def step_all(self, state: State, actions: Mapping[int, str], rng: Random) -> Step[State]:
        ahead = [self._free_ways(state, player).get(actions[player]) for player in (0, 1)]
        crashed = [player for player in (0, 1) if ahead[player] is None or ahead[0] == ahead[1]]
        riders = tuple(new or old for new, old in zip(ahead, state.riders, strict=True))
        tracks = tuple(track | {cell} for track, cell in zip(state.tracks, riders, strict=True))
        after = State(riders, tracks, frozenset(crashed))
        return Step(state=after, events=tuple(map(Crash, crashed)))

    def step(self, state: State, action: str, rng: Random) -> Step[State]:
        """For an agent that looks ahead alone: the other rider takes its first free way."""
        other = 1 - self.me
        guess = next(iter(self._free_ways(state, other)), "up")
        return self.step_all(state, {self.me: action, other: guess}, rng)

    def outcome(self, state: State) -> Literal["won", "lost", "drawn"] | None:
        if not state.crashed:
            return None
        if len(state.crashed) == 2:
            return "drawn"
        return "lost" if self.me in state.crashed else "won"

    def score(self, state: State, turns: int) -> float:
        return {"won": 1, "drawn": 0.5}.get(self.outcome(state) or "", 0)

    def position(self, state: State) -> Cell:
        return state.riders[self.me]

    def useful_actions(self, state: State) -> tuple[str, ...]:
        return tuple(self._free_ways(state, self.me))

    def scene(self, state: State) -> Scene:
        grid = [[WALL if mark == "#" else FLOOR for mark in row] for row in self.layout.rows]
        for player, (track, (x, y)) in enumerate(zip(state.tracks, state.riders, strict=True)):
            for track_x, track_y in track:
                grid[track_y][track_x] = TRACKS[player]
            grid[y][x] = CRASH if player in state.crashed else RIDERS[player]
        return Scene(grid=tuple(map(tuple, grid)), focus=self.position(state))

    def _free_ways(self, state: State, player: int) -> dict[str, Cell]:
        ways, (one, other) = self.maze.neighbours(state.riders[player]), state.tracks
        return {way: cell for way, cell in ways.items() if cell not in one and cell not in other}


@hookimpl
def caverna_games() -> list[type[Trails]]:
    return [Trails]


@hookimpl
def caverna_map_sets() -> list[MapSet]:
    paths = sorted(Path(__file__).parent.glob(f"maps/*{FORMAT.extension}"))
    return [MapSet(name=Trails.name, game=Trails.name, paths=tuple(paths), summary="Arenas")]
