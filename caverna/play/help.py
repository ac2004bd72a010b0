"""The keys of a match: on the help page, and in the line of hints."""

from collections.abc import Iterable, Mapping
from typing import Any

from caverna.engine.game import Game
from caverna.engine.keys import DIRECTION_KEYS
from caverna.frontend.board import legend
from caverna.frontend.pages import Pages
from caverna.frontend.screen import ScreenStack
from caverna.play.match.attempt import Attempt
from caverna.play.match.pace import WATCH_HINTS
from caverna.play.selection import is_puzzle


def hints(attempt: Attempt, guide_keys: Iterable[str], *, watching: bool) -> list[tuple[str, str]]:
    """The most needed first, since a narrow window drops the last."""
    explored = [("m", "map")] if attempt.explored else []
    if watching:
        keys = [*WATCH_HINTS, ("tab", "take over"), *explored]
    else:
        keymap = attempt.game.keys
        keys = _action_keys(keymap.keys, "arrows")
        keys += [(f"{keymap.chord.hold}+arrow", keymap.chord.verb)] if keymap.chord else []
        keys += [("u", "undo"), *explored] if attempt.selection.is_puzzle else []
        keys += [(" ".join(guide_keys), "way")] if guide_keys else []
        keys += [("c", "winnable?")] if attempt.selection.is_puzzle else []
        keys += [("tab", "AI")]
    return [("?", "help"), ("esc", "menu"), *keys, ("q", "quit")]


def help_page(stack: ScreenStack, game: Game[Any]) -> Pages:
    keys = _action_keys(game.keys.keys, "arrows or WASD")
    if chord := game.keys.chord:
        keys.append((f"{chord.hold} + direction", f"{chord.verb}: hold {chord.hold}, then aim"))
    if is_puzzle(game):
        keys.append(("u", "undo a turn, even a fatal one"))
        keys.append(("c", "check whether it can still be won"))
        keys += [("m", "the map of what you have seen")] * any(tile.unseen for tile in game.tiles)
    if names := [target.name for target in game.targets(game.start())]:
        numbers = " ".join(str(number) for number in range(1, len(names) + 1))
        keys.append((numbers, f"show the way to the nearest {', '.join(names)} (0: off)"))
    keys += [
        ("tab", "let the AI play, or take over again"),
        ("space . + -", "while watching: pause, step, faster, slower"),
        ("esc or p, r, q", "pause, restart, quit"),
    ]
    table = [f"{key:19}{meaning}" for key, meaning in keys]
    lines = [*(game.guide or game.summary).splitlines(), "", *table]
    return Pages(stack, f"Help: {game.name}", lines, legend=legend(game))


def _action_keys(keys: Mapping[str, str], directions: str) -> list[tuple[str, str]]:
    if not DIRECTION_KEYS.items() <= keys.items():
        return list(keys.items())
    others = [(key, action) for key, action in keys.items() if key not in DIRECTION_KEYS]
    return [(directions, "move"), *others]
