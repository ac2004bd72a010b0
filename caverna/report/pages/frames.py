"""A replay as the frames of its scenes, which a page can draw without knowing the game."""

import base64
import gzip
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from caverna.engine.game import Game
from caverna.engine.match import Match, narrate
from caverna.engine.scene import Scene, Tile
from caverna.replays.replay import Replay
from caverna.support.errors import CavernaError, printable

_MAX_OVERVIEW_CELLS = 250_000
_CELLS_A_FRAME = 2000
_FIRST_SPARE_CODE = 0x100
_FEWEST_TURNS = 10
_MOST_PIECES = 2
_SECONDS_A_TURN = 0.125


class PackedFrames(NamedTuple):
    text: str
    """JSON, gzipped, in base 64."""
    cost: int
    """Its frames, where one of a large map counts as several."""


def tile_codes(tiles: Sequence[Tile]) -> dict[Tile, str]:
    """A character for each tile: its glyph, as in an overview, unless an earlier tile has that."""
    first = {tile.glyph: tile for tile in reversed(tiles)}
    return {
        tile: tile.glyph if first[tile.glyph] is tile else chr(_FIRST_SPARE_CODE + number)
        for number, tile in enumerate(tiles)
    }


def pack_frames(replay: Replay, game: Game[Any], *, fog: bool, most: int) -> PackedFrames:
    """Each frame holds only what differs from the one before.

    A replay that would cost more than `most` loses its start, since its end says why it ended.
    """
    text_of = _row_coder(tuple(game.tiles))
    start = Match(game, seed=replay.seed).start
    grid, (width, height) = game.scene(start).grid, (game.layout.width, game.layout.height)
    shown = sum(map(len, grid))
    # Where the scene is a window or hides cells, the watcher gets the whole map behind it.
    hides = (len(grid), shown) != (height, width * height) or any(t.unseen for t in game.tiles)
    with_overview = hides and width * height <= _MAX_OVERVIEW_CELLS
    cost = 1 + (shown + width * height * with_overview) // _CELLS_A_FRAME
    frames: list[dict[str, Any]] = []
    before: dict[str, Any] = {"grid": (), "overview": ()}
    first = replay.end.turns - max(_FEWEST_TURNS, most // cost)
    for turn, seconds, scene, state, message in _moments(replay, game, fog, first):
        now: dict[str, Any] = {
            "turn": turn,
            "seconds": seconds,
            "grid": scene.grid,
            "overview": game.overview(state) if with_overview else (),
            "origin": scene.origin,
            "focus": scene.focus,
            "status": scene.status,
            "message": scene.banner or message or scene.message,
        }
        frame = {name: value for name, value in now.items() if value != before.get(name)}
        if "grid" in frame:
            frame["grid"] = _changed_rows(before["grid"], scene.grid, text_of)
        if "overview" in frame:
            frame["overview"] = _changed_rows(before["overview"], now["overview"], str)
        if "message" in frame:
            frame["message"] = printable(frame["message"])
        frames.append(frame)
        before = now
    seats = {"teams": _teams(game, start), "seatNames": game.seat_names}
    whole_replay = {"game": game.name, "fog": fog, "frames": frames, **seats}
    data = gzip.compress(json.dumps(whole_replay, separators=(",", ":")).encode(), 4, mtime=0)
    return PackedFrames(base64.b64encode(data).decode(), len(frames) * cost)


@lru_cache(maxsize=8)
def _row_coder(tiles: tuple[Tile, ...]) -> Callable[[tuple[Tile, ...]], str]:
    """Rows recur from turn to turn and from replay to replay."""
    codes = tile_codes(tiles)
    return lru_cache(8192)(lambda row: "".join([codes.get(tile, tile.glyph) for tile in row]))


def _teams(game: Game[Any], state: Any) -> list[str]:
    """The tile at each seat's starting position, which tells a watcher who is who."""
    if game.players == 1:
        return []
    scene = game.scene(state)
    tiles = {
        (scene.origin[0] + x, scene.origin[1] + y): tile
        for y, row in enumerate(scene.grid)
        for x, tile in enumerate(row)
    }
    starts = (game.for_player(seat).position(state) for seat in range(game.players))
    text_of = _row_coder(tuple(game.tiles))
    found = [tiles.get(cell) for cell in starts]
    # In a game such as noughts and crosses, a seat starts on ground that is no picture of it.
    counts = Counter(tiles.values())
    return [text_of((tile,)) if tile and counts[tile] <= _MOST_PIECES else "" for tile in found]


def _moments(
    replay: Replay, game: Game[Any], fog: bool, first: int
) -> Iterator[tuple[int, float, Scene, Any, str]]:
    """From the turn `first` on: a turn's animation, if any, and then the board that it leaves."""
    match = Match(game, seed=replay.seed)
    pace = 1 / game.turns_per_second if game.turns_per_second else _SECONDS_A_TURN
    scene, state = game.scene_in_fog if fog else game.scene, match.state
    if first <= 0:
        yield 0, pace, scene(state), state, ""
    for step in replay.steps(match):
        if match.turn > first:
            for frame in game.animation(state, step):
                yield match.turn, frame.seconds, frame.scene, state, ""
        state = step.state
        if match.turn >= first:
            yield match.turn, pace, scene(state), state, narrate(step)
    if match.turn != replay.end.turns:
        raise CavernaError(f"its replay stops at turn {match.turn} of {replay.end.turns}.")


def _changed_rows(
    before: Sequence[Any], now: Sequence[Any], text_of: Callable[[Any], str]
) -> list[str] | dict[int, str]:
    """By their numbers; or a list of all, when their number has changed."""
    if len(before) != len(now):
        return list(map(text_of, now))
    return {y: text_of(row) for y, row in enumerate(now) if row != before[y]}
