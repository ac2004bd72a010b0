"""Results in plain words."""

import textwrap
from collections.abc import Sequence

from caverna.engine.layout import Layout
from caverna.play.saves.progress import Win
from caverna.support.errors import counted

_LONGEST_INSTRUCTION = 240
_ENDINGS = {
    "won": "won",
    "lost": "lost",
    "resigned": "gave up",
    "turn-limit": "ran out of turns",
    "forfeit": "forfeited",
}


def instruction(layout: Layout) -> str:
    """The comments above a map."""
    text = " ".join(line.lstrip("; ") for _, line in layout.skipped)
    return textwrap.shorten(text, _LONGEST_INSTRUCTION, placeholder="...")


def ending(names: Sequence[str], outcomes: Sequence[str]) -> str:
    """Who won, in a few words. Both lists are in the order of the seats."""
    if len(names) == 1:
        return f"{names[0]} {_ENDINGS.get(outcomes[0], 'stopped here')}"
    winners = [seat for seat, outcome in enumerate(outcomes) if outcome == "won"]
    if not winners:
        return "A draw" if {"drawn", "turn-limit"} & set(outcomes) else "No winner"
    if "You" in names:
        return "You won" if names.index("You") in winners else "You lost"
    if len(set(names)) < len(names):
        names = [f"{name} (player {number})" for number, name in enumerate(names, start=1)]
    return f"{' and '.join(names[seat] for seat in winners)} won"


def against_par(win: Win) -> str:
    over = win.turns - win.par
    if not win.par:
        verdict = ""
    elif over:
        verdict = f", {abs(over)} {'over' if over > 0 else 'under'} par"
    else:
        verdict = ", on par"
    return f"{counted(win.turns, 'turn')}{verdict}{_with(win)}."


def summary(win: Win, *, by_turns: bool) -> str:
    par = f", par {win.par}" if win.par else ""
    return (counted(win.turns, "turn") + par if by_turns else f"score {win.score:.0f}") + _with(win)


def _with(win: Win) -> str:
    """As in ", with undo, hints, full sight"."""
    settings, _, opponents = win.settings.partition("against=")
    pairs = (pair.partition("=") for pair in settings.split())
    used = ", ".join(filter(None, [win.aids, *(f"{value} {name}" for name, _, value in pairs)]))
    return f", with {used}" * bool(used) + f", against {opponents}" * bool(opponents)
