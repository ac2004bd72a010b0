"""Plays both games in a pseudo-terminal, and draws the screens as the README's picture."""

import os
import tempfile
from html import escape
from pathlib import Path

from tests.terminal import Terminal

PICTURE = Path(__file__).parents[1] / "docs/screens.svg"
WIDTH, HEIGHT, MARGIN = 8, 16, 12
PAPER, INK = "#14161a", "#d8d8d8"

# Drawn as shapes, since fonts leave gaps between them. Each digit is a quarter, in reading order.
QUARTERS = dict(
    zip("█▀▄▌▐▘▝▖▗▚▞▛▜▙▟", "0123 01 23 02 13 0 1 2 3 03 12 012 013 023 123".split(), strict=True)  # noqa: SIM905
)


def watch(map_name, agent, turns, size):
    with Terminal("play", map_name, "--agent", agent, "--seed", 1, size=size) as terminal:
        terminal.wait_for("Speed")
        terminal.press("space", *"+" * 5)
        for turn in range(int(terminal.wait_for(r"Turns +(\d+)(?s:.*)paused")[1]), turns):
            terminal.press(".")
            terminal.wait_for(rf"Turns +{turn + 1}\b")
        terminal.read(1)
        return terminal.screen


def shapes(cell, x, y):
    colour = INK if cell.fg == "default" else f"#{cell.fg}"
    half = f'width="{WIDTH // 2}" height="{HEIGHT // 2}" fill="{colour}"'
    if cell.data in "█▒":
        shade = ' opacity=".6"' * (cell.data == "▒")
        yield f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" fill="{colour}"{shade}/>'
    elif cell.data in QUARTERS:
        for down, across in (divmod(int(digit), 2) for digit in QUARTERS[cell.data]):
            yield f'<rect x="{x + across * WIDTH // 2}" y="{y + down * HEIGHT // 2}" {half}/>'
    elif cell.data.strip():
        bold = ' font-weight="bold"' * cell.bold
        yield f'<text x="{x}" y="{y + 12}" fill="{colour}"{bold}>{escape(cell.data)}</text>'


def drawing(screens):
    parts, left = [], 0
    height = screens[0].lines * HEIGHT + 2 * MARGIN
    for screen in screens:
        width = screen.columns * WIDTH + 2 * MARGIN
        parts.append(f'<rect x="{left}" width="{width}" height="{height}" rx="8" fill="{PAPER}"/>')
        for y in range(screen.lines):
            for x in range(screen.columns):
                parts += shapes(screen.buffer[y][x], left + MARGIN + x * WIDTH, MARGIN + y * HEIGHT)
        left += width + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left - MARGIN} {height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13" '
        f'shape-rendering="crispEdges">{"".join(parts)}</svg>\n'
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CAVERNA_HOME"]:
        cave = watch("08-through-the-rock", "astar", 3, (66, 24))
        pacman = watch("classic", "greedy", 62, (80, 24))
    PICTURE.write_text(drawing([cave, pacman]), encoding="utf-8")
