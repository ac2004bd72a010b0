"""The cave's rules for many caves at once, in NumPy.

This is a second copy of the rules, for speed. A property test holds it to the engine's.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from caverna import DIRECTIONS, CavernaError, Game, parse_game
from caverna_cave import Cave
from caverna_gym.encoder import Arrays, Encoder
from caverna_gym.maps import plugins

Ints = NDArray[np.intp]

EVENTS = ("", "bumped", "picked-up", "escaped", "eaten", "empty-quiver", "missed", "killed")
NOTHING, BUMPED, PICKED_UP, ESCAPED, EATEN, EMPTY_QUIVER, MISSED, KILLED = range(len(EVENTS))

_ENCODER = Encoder(Cave)
_FLOOR, _WALL, _UNSEEN, _CAVER, _ARROW, _MONSTER, _EXIT = _ENCODER.grid((" #.@APX",))[0]
_MOVES = len(DIRECTIONS)

# By the tile ahead and the action: the event, and whether the caver moves. A shot counts as
# EMPTY_QUIVER until the quiver is looked at.
_EVENT = np.full((len(_ENCODER.tiles), len(Cave.actions)), NOTHING)
_EVENT[[_WALL, _ARROW, _EXIT, _MONSTER]] = [[BUMPED], [PICKED_UP], [ESCAPED], [EATEN]]
_EVENT[:, _MOVES:] = EMPTY_QUIVER
_MOVED = np.isin(_EVENT, (BUMPED, EMPTY_QUIVER), invert=True).astype(np.intp)

_REACH, _SIDE = 4, 9
_MIDDLE = _SIDE * _SIDE // 2
_BESIDE = [_MIDDLE + dy * _SIDE + dx for dx, dy in DIRECTIONS.values()]
_SIGHTS = ("near", "shadow", "full")
_MOST_CELLS = 2**30

# A caver's situation is a number: a bit for each open way, a bit for having an arrow, and above
# them the kind of sight. It alone decides the action mask, and which cells are out of sight.
_HAS_ARROW = 1 << _MOVES
_SITUATIONS_A_SIGHT = 2 * _HAS_ARROW
_VISITED = 128


class CaveBatch:
    """Each cave is a row of `_boards`: its tile numbers, inside a rim of wall.

    `_notes` has, for each cell, the situation of a caver there with no arrow, and `_VISITED`.
    `_at` holds each caver's index into the flattened boards, so that one lookup serves all caves.
    """

    def __init__(self, size: int, games: list[Game[Any]]) -> None:
        self.size = size
        self.facts = np.zeros((size, 3), np.int32)
        """Each cave's quiver, arrows and monsters."""
        self._middles = np.full((size, 2), _REACH, np.int32)
        self._at = np.zeros(size, np.intp)
        self._boards = np.zeros((size, 0, 0), np.uint8)
        self._notes = np.zeros((size, 0, 0), np.uint8)
        self.load(games)

    def load(self, games: list[Game[Any]]) -> None:
        """Take these as the maps that `start` chooses from. Caves under way go on."""
        for game in games:
            if type(game) is not Cave:
                raise CavernaError(
                    f"the batched cave has only the bundled cave's rules, and this game is a "
                    f'{type(game).__name__}. Pass vectorization_mode="sync" to make_vec.'
                )
        layouts = [game.layout for game in games]
        self._make_room(max(each.height for each in layouts), max(each.width for each in layouts))
        height, width = self._boards.shape[1:]
        _check_room(len(games), height, width)
        self._maps = np.full((len(games), height, width), _WALL)
        for board, layout in zip(self._maps, layouts, strict=True):
            # The encoder makes floor of the start mark, as of any mark that is not a tile.
            board[_REACH:, _REACH:][: layout.height, : layout.width] = _ENCODER.grid(layout.rows)
        starts = np.array([game.start().position for game in games]) + _REACH
        self._starts = starts[:, 1] * width + starts[:, 0]
        counts = [np.count_nonzero(self._maps == tile, axis=(1, 2)) for tile in (_ARROW, _MONSTER)]
        self._first_facts = np.column_stack([np.zeros(len(games), np.int32), *counts])
        sights = [_SIGHTS.index(game.settings["sight"]) for game in games]
        self._map_notes = np.zeros_like(self._maps)
        self._map_notes += np.array(sights, np.uint8)[:, None, None] * _SITUATIONS_A_SIGHT
        for bit, step in enumerate(self._steps[:_MOVES]):
            self._map_notes += np.roll(self._maps != _WALL, -step) * np.uint8(1 << bit)
        self._map_notes.reshape(len(games), -1)[np.arange(len(games)), self._starts] |= _VISITED

    def start(self, caves: Ints, maps: Ints) -> None:
        """Start each of the caves afresh, on the loaded map with that index."""
        self._boards[caves] = self._maps.take(maps, axis=0)
        self._notes[caves] = self._map_notes.take(maps, axis=0)
        self._at[caves] = caves * self._maps[0].size + self._starts[maps]
        self.facts[caves] = self._first_facts.take(maps, axis=0)

    def play(self, actions: Ints) -> Ints:
        """One turn in every cave. It returns each cave's event, as an index into `EVENTS`."""
        boards, facts = self._boards, self.facts
        steps = self._steps.take(actions)
        cases = boards.take(self._at + steps) * len(Cave.actions) + actions
        events: Ints = _EVENT.take(cases)
        self._at += steps * _MOVED.take(cases)

        if (finders := (events == PICKED_UP).nonzero()[0]).size:
            boards.put(self._at[finders], _FLOOR)
            facts[finders] += (1, -1, 0)
        if (archers := ((actions >= _MOVES) & (facts[:, 0] > 0)).nonzero()[0]).size:
            events[archers] = self._shoot(archers, actions[archers])
        return events

    def visit(self) -> NDArray[np.bool_]:
        """Mark the cavers' cells as visited. It returns which of them were new."""
        notes = self._notes.take(self._at)
        self._notes.put(self._at, notes | _VISITED)
        return notes < _VISITED

    def observe(self) -> tuple[Arrays, NDArray[np.int8]]:
        """The observations, and the action masks."""
        width = self._boards.shape[2]
        corner = _REACH * width + _REACH
        # Every window that can be cut from the boards, without a copy. A row of a window is one
        # item of nine bytes, which NumPy gathers in under half the time of nine items.
        count = self._boards.size - 2 * corner
        windows = np.ndarray((count, _SIDE), f"V{_SIDE}", self._boards, strides=(1, width))
        grids = windows[self._at - corner].view(np.uint8)

        situations = self._notes.take(self._at) & (_VISITED - 1)
        situations += (self.facts[:, 0] > 0) * np.uint8(_HAS_ARROW)
        ceilings, masks = _tables()
        # Out of sight, every tile but wall becomes _UNSEEN. Counted from _WALL, with floor
        # wrapping round to 255, that is a minimum, which is many times faster than a masked write.
        grids -= _WALL
        np.minimum(grids, ceilings.take(situations, axis=0), out=grids)
        grids += _WALL
        grids[:, _MIDDLE] = _CAVER
        arrays: Arrays = {
            "facts": self.facts.copy(),
            "grid": grids.reshape(self.size, _SIDE, _SIDE),
            "position": self._middles.copy(),
        }
        return arrays, masks.take(situations, axis=0)

    def _shoot(self, archers: Ints, actions: Ints) -> Ints:
        cells = self._flights.take(actions, axis=0) + self._at[archers, None]
        # A flight runs on into other caves' boards, but the rim of its own comes first.
        tiles = self._boards.take(cells, mode="clip")
        stops = np.arange(len(archers)), ((tiles == _WALL) | (tiles == _MONSTER)).argmax(axis=1)
        hit = tiles[stops] == _MONSTER
        self._boards.put(cells[stops][hit], _FLOOR)
        quivers, _, monsters = self.facts.T
        quivers[archers] -= 1
        monsters[archers] -= hit
        return np.where(hit, KILLED, MISSED)

    def _make_room(self, height: int, width: int) -> None:
        """Grow the boards, if they are too small for a map of this size."""
        old = self._boards.shape
        height, width = max(old[1], height + 2 * _REACH), max(old[2], width + 2 * _REACH)
        if (height, width) == old[1:]:
            return
        _check_room(self.size, height, width)
        more = (0, 0), (0, height - old[1]), (0, width - old[2])
        self._boards = np.pad(self._boards, more, constant_values=_WALL)
        self._notes = np.pad(self._notes, more)
        if old[1]:
            places = np.unravel_index(self._at, old)
            self._at = np.asarray(np.ravel_multi_index(places, self._boards.shape))
        self._steps = np.tile([dy * width + dx for dx, dy in DIRECTIONS.values()], 2)
        self._flights = np.outer(self._steps, np.arange(1, max(height, width)))


def _check_room(boards: int, height: int, width: int) -> None:
    if boards * height * width > _MOST_CELLS:
        raise CavernaError(
            f"{boards:,} caves, each as large as the largest map, are more than the batched cave "
            f'holds ({_MOST_CELLS:,} cells). Use fewer, or pass vectorization_mode="sync".'
        )


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    """By situation, the ceiling that `observe` puts on each cell, and the action mask.

    The engine itself is asked, in a hall with each choice of walls beside the caver. No sight
    reaches far enough for any other wall to cast a shadow.
    """
    out_of_sight, masks = [], []
    for sight in _SIGHTS:
        for situation in range(_SITUATIONS_A_SIGHT):
            marks = ["A"] * (_SIDE * _SIDE)
            marks[_MIDDLE] = "S"
            for bit, cell in enumerate(_BESIDE):
                marks[cell] = "A" if situation >> bit & 1 else "#"
            text = "\n".join(map("".join, np.reshape(marks, (_SIDE, _SIDE))))
            game = parse_game(text, game="cave", settings={"sight": sight}, registry=plugins())
            state = game.start()._replace(quiver=situation // _HAS_ARROW)
            out_of_sight.append(_ENCODER.grid(game.view(state).rows).ravel() == _UNSEEN)
            useful = game.useful_actions(state) or game.actions
            masks.append([action in useful for action in game.actions])
    ceilings = np.where(out_of_sight, _UNSEEN - _WALL, 255).astype(np.uint8)
    return ceilings, np.array(masks, np.int8)
