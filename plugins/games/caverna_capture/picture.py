"""A state as a person sees it, and as an agent does."""

from collections.abc import Iterable
from functools import lru_cache

from caverna import Cell, Scene, Tile, View
from caverna_capture import look
from caverna_capture.board import Board, manhattan, within
from caverna_capture.camping import MAX_AGE
from caverna_capture.rules import Rules
from caverna_capture.state import BOTS, TEAMS, CaptureState

SIGHT = 5
_WARNING_AGE = MAX_AGE - 10
_HIDDEN = (-1, -1)
_ONLY_WALLS = str.maketrans(dict.fromkeys(f".{BOTS}0123", " "))


def next_bot(state: CaptureState, team: int | None) -> int:
    """The next of that team's bots to move, or with None the next of all."""
    return (state.moves + (team is not None and state.moves & 1 != team)) & 3


def view(rules: Rules, state: CaptureState, seat: int | None, *, fog: bool) -> View:
    """With no seat, it is the view of the team that is to move."""
    me = next_bot(state, seat)
    team = me & 1
    seen = [cell if not fog or _in_sight(state, team, cell) else _HIDDEN for cell in state.bots]
    rows = [list(row.translate(_ONLY_WALLS)) for row in rules.board.layout.rows]
    for x, y in state.food[0] | state.food[1]:
        rows[y][x] = "."
    for bot in _drawing_order(me):
        if seen[bot] != _HIDDEN:
            rows[seen[bot][1]][seen[bot][0]] = BOTS[bot]
    facts = {
        "team": team,
        "bot": me // 2,
        "rounds_left": rules.last_move // 4 - state.moves // 4,
        "score": state.scores[team],
        "enemy_score": state.scores[1 - team],
        "food": len(state.food[team]),
        "enemy_food": len(state.food[1 - team]),
    }
    # Bots can share a cell, where the rows show only one of them.
    for name, bot in (("mate", me ^ 2), ("enemy0", 1 - team), ("enemy1", 3 - team)):
        facts[f"{name}_x"], facts[f"{name}_y"] = seen[bot]
    return View(rows=tuple(map("".join, rows)), position=state.bots[me], facts=facts)


def scene(rules: Rules, state: CaptureState, team: int | None, *, fog: bool, over: bool) -> Scene:
    """For a team, its own next bot is picked out even while the other team moves."""
    board, mover = rules.board, next_bot(state, team)
    viewer = team if fog else None

    grid = list(map(list, _ground(board, look.UNSEEN if fog else look.FLOOR)))
    for cell in state.bots[viewer::2] if viewer is not None else ():
        for x, y in filter(board.maze.is_open, within(cell, SIGHT)):
            grid[y][x] = look.FLOOR
    for half, food in enumerate(state.food):
        ages = dict(state.ages[half] if viewer in (None, half) else ())
        for x, y in food:
            fresh = look.UNSEEN_FOOD[half] if grid[y][x].unseen else look.FOOD[half]
            grid[y][x] = look.OLD_FOOD if ages.get((x, y), 0) > _WARNING_AGE else fresh
    # A watcher would see the mark jump at every move, so only a seat has one.
    picked = None if over or team is None else mover
    tiles = [
        look.BOT[bot, board.half(cell) == bot % 2, bot == picked]
        for bot, cell in enumerate(state.bots)
    ]
    for bot in _drawing_order(mover):
        x, y = cell = state.bots[bot]
        if _in_sight(state, viewer, cell):
            grid[y][x] = tiles[bot]
    legend = (*([] if picked is None else [tiles[picked]]), *look.LEGEND, *[look.UNSEEN] * fog)
    return Scene(
        grid=tuple(map(tuple, grid)),
        focus=state.bots[mover if team is not None else 0],
        status=tuple(_status(rules, state, team, over)),
        legend=legend,
    )


@lru_cache(maxsize=8)
def _ground(board: Board, floor: Tile) -> tuple[tuple[Tile, ...], ...]:
    return tuple(
        tuple(look.WALLS[x >= board.middle] if mark == "#" else floor for x, mark in enumerate(row))
        for row in board.layout.rows
    )


def _status(
    rules: Rules, state: CaptureState, team: int | None, over: bool
) -> Iterable[tuple[str, str]]:
    yield from zip(TEAMS, map(str, state.scores), strict=True)
    yield "Food", f"{len(state.food[0])}|{len(state.food[1])}"
    yield (
        "Round",
        f"{(state.moves - (over and state.moves > 0)) // 4 + 1}/{rules.last_move // 4}",
    )
    if not over:
        mover = next_bot(state, team)
        yield "Next", f"{TEAMS[mover % 2]} {BOTS[mover]}"


def _in_sight(state: CaptureState, team: int | None, cell: Cell) -> bool:
    return team is None or any(manhattan(bot, cell) <= SIGHT for bot in state.bots[team::2])


def _drawing_order(on_top: int) -> tuple[int, ...]:
    return on_top ^ 1, on_top ^ 3, on_top ^ 2, on_top
