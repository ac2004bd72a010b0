"""A state as a person sees it, and as an agent does."""

import math
from dataclasses import replace
from functools import lru_cache

from caverna import Cell, Scene, Tile, View
from caverna_pacman import look
from caverna_pacman.board import columns
from caverna_pacman.modes import MODES, Mode
from caverna_pacman.rules import Level
from caverna_pacman.state import TURNS_PER_SECOND, PacManState

_BLINK_TURNS = 2 * TURNS_PER_SECOND
_TURNS_A_BLINK = 2


class Picture:
    def __init__(self, level: Level) -> None:
        self._board, self._schedule = level.board, level.schedule
        self._wall = look.WALLS[level.maze_number % len(look.WALLS)]
        # A turn changes the food in one row at most, so the other rows are drawn only once.
        rows = 4 * self._board.maze.height
        self._glyph_row = lru_cache(rows)(self._draw_glyphs)
        self._tile_row = lru_cache(rows)(self._draw_tiles)
        ghosts = zip(look.GHOSTS, level.behaviours, strict=False)
        named = [replace(tiles[""], meaning=f"{each.name} ghost") for tiles, each in ghosts]
        self._legend = (look.BITING["right"], *named, *look.THINGS)

    def view(self, state: PacManState) -> View:
        mode, turns_left = self._schedule.at(state.mode_clock, state.invincible)
        rows = list(map(self._glyph_row, range(len(state.food)), state.food))
        for (x, y), tile in _actors(state, mode, turns_left).items():
            rows[y] = rows[y][:x] + tile.glyph + rows[y][x + 1 :]
        facts = {
            "score": state.score,
            "lives": state.lives,
            "level": state.level,
            "dots": state.dots_left,
            "mode": MODES.index(mode),
            "mode_turns": turns_left,
            "cherry_turns": state.cherry_turns,
        }
        return View(rows=tuple(rows), position=state.position, facts=facts)

    def scene(self, state: PacManState) -> Scene:
        mode, turns_left = self._schedule.at(state.mode_clock, state.invincible)
        actors = _actors(state, mode, turns_left)
        grid = list(map(self._tile_row, range(len(state.food)), state.food))
        for (x, y), tile in actors.items():
            grid[y] = (*grid[y][:x], tile, *grid[y][x + 1 :])
        seconds = math.ceil(turns_left / TURNS_PER_SECOND)
        status = (
            ("Score", str(state.score)),
            ("Lives", str(state.lives)),
            ("Level", str(state.level)),
            ("Dots", str(state.dots_left)),
            ("Mode", f"{mode.name} {seconds} s" if seconds else mode.name),
        )
        bonus = turns_left / self._schedule.bonus_turns if mode.edible and turns_left else 0
        return Scene(
            grid=tuple(grid),
            focus=state.position,
            status=status,
            gauges=(("Bonus", bonus),),
            legend=self._legend,
        )

    def _draw_tiles(self, y: int, food: int) -> tuple[Tile, ...]:
        maze = self._board.maze
        row = [look.FLOOR if maze.is_open((x, y)) else self._wall for x in range(maze.width)]
        for x in columns(food):
            row[x] = look.DOT if self._board.dots[y] >> x & 1 else look.BONUS
        return tuple(row)

    def _draw_glyphs(self, y: int, food: int) -> str:
        return "".join([tile.glyph for tile in self._tile_row(y, food)])


def _actors(state: PacManState, mode: Mode, turns_left: int) -> dict[Cell, Tile]:
    """Everything that is not wall or food. Where several share a cell, the one that matters."""
    blinking = 0 < turns_left <= _BLINK_TURNS and (turns_left - 1) // _TURNS_A_BLINK % 2 == 1
    edible = look.BLINKING if blinking else look.FLEEING
    actors = {g.cell: look.EATEN for g in state.ghosts if g.eaten}
    if state.cherry is not None:
        actors[state.cherry] = look.CHERRY
    actors |= {g.cell: look.WAITING for g in state.ghosts if g.wait}
    for index, ghost in enumerate(state.ghosts):
        if not (ghost.eaten or ghost.wait):
            own = look.GHOSTS[index % len(look.GHOSTS)]
            actors[ghost.cell] = edible if mode.edible else own[ghost.heading]
    # By cell and not by turn, so that he chews only while he moves.
    pacman = look.BITING[state.heading] if sum(state.position) % 2 else look.PACMAN
    actors[state.position] = pacman if state.lives else look.CAUGHT
    return actors
