"""The keys of a match, in the line of hints and on the help page; and the page of messages."""

from collections.abc import Iterable, Mapping
from typing import Any

from caverna.engine.game import Game
from caverna.engine.keys import DIRECTION_KEYS
from caverna.frontend.board import legend
from caverna.frontend.pages import Pages
from caverna.frontend.screen import ScreenStack
from caverna.play.match.attempt import Attempt
from caverna.play.match.messages import Messages
from caverna.play.match.pace import WATCH_HINTS
from caverna.play.match.travel import can_travel
from caverna.play.selection import is_puzzle, is_solitaire

Keys = list[tuple[str, str]]
"""One key, or several with spaces between them, and what they do."""


def hints(attempt: Attempt, target_keys: Iterable[str], *, watching: bool) -> Keys:
    """The most needed first, since a narrow window drops the last."""
    game, first = attempt.game, [("?", "help"), ("esc", "menu")]
    explored = [("m", "map")] if attempt.explored else []
    if watching:
        return [*first, *WATCH_HINTS, ("tab", "take over"), *explored, ("q", "quit")]
    two_sets = attempt.is_shared and game.turns_per_second
    its_own = _action_keys(game.keys.keys, "WASD/arrows" if two_sets else "arrows")
    its_own += [(f"{game.keys.chord.hold}+arrow", game.keys.chord.verb)] if game.keys.chord else []
    ours = [("u", "undo")] * is_puzzle(game) + explored + [("g", "run")] * can_travel(game)
    ours += [(" ".join(target_keys), "way")] * (not attempt.is_shared)
    ours += [("c", "winnable?")] * is_puzzle(game) + [("tab", "AI")] * (not attempt.is_shared)
    return [*_not_taken(game, first), *its_own, *_not_taken(game, [*ours, ("q", "quit")])]


def help_page(stack: ScreenStack, game: Game[Any]) -> Pages:
    its_own = _action_keys(game.keys.keys, "arrows or WASD")
    if chord := game.keys.chord:
        its_own.append((f"{chord.hold} + direction", f"{chord.verb}: hold {chord.hold}, then aim"))
    ours = []
    if is_puzzle(game):
        ours += [("u", "undo a turn, even a fatal one"), ("y", "redo it")]
        ours.append(("c", "check whether it can still be won"))
    if can_travel(game):
        ours.append(("g", "then a direction: run until you see something"))
        ours.append(("t", "travel to a cell that you have seen; or click on it"))
    if is_solitaire(game) and any(tile.unseen for tile in game.tiles):
        ours.append(("m", "the map of what you have seen"))
    if names := [target.name for target in game.targets(game.start())]:
        numbers = " ".join(str(number) for number in range(1, len(names) + 1))
        ours.append((numbers, f"show the way to the nearest {', '.join(names)} (0: off)"))
    ours += [("l", "the messages so far"), ("tab", "let the AI play, or take over again")]
    ours += [("esc p", "pause"), ("r", "restart"), ("q", "quit")]
    watching = "space . + -", "while watching: pause, step, faster, slower"
    table = [f"{key:19}{does}" for key, does in (*its_own, *_not_taken(game, ours), watching)]
    lines = [*(game.guide or game.summary).splitlines(), "", *table]
    return Pages(stack, f"Help: {game.name}", lines, legend=legend(game))


def history_page(stack: ScreenStack, messages: Messages) -> Pages:
    lines = [f"Turn {turn:<6}{message}" for turn, message in messages.history]
    return Pages(stack, "Messages, the newest first", lines or ["There are none yet."])


def _not_taken(game: Game[Any], ours: Keys) -> Keys:
    """Leaves out the keys that the game uses itself, since the game wins."""
    chord = game.keys.chord
    taken = {*game.keys.keys, *([chord.hold] if chord else [])}
    taken |= {"esc"} if "escape" in taken else set()
    left = (([key for key in keys.split() if key not in taken], does) for keys, does in ours)
    return [(" ".join(keys), does) for keys, does in left if keys]


def _action_keys(keys: Mapping[str, str], directions: str) -> Keys:
    if not DIRECTION_KEYS.items() <= keys.items():
        return list(keys.items())
    others = [(key, action) for key, action in keys.items() if key not in DIRECTION_KEYS]
    return [(directions, "move"), *others]
