"""A scene as the lines of a terminal screen, in ANSI colours."""

from itertools import groupby, zip_longest

from caverna import Scene, Theme, Tile

_PANEL = 30
_MOST_ACROSS, _MOST_DOWN = 60, 45
_COLOURS = {
    "default": "39",
    "grey": "90",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "blue": "34",
    "magenta": "35",
    "cyan": "36",
    "orange": "38;5;208",
}


def screen_size(scene: Scene) -> tuple[int, int]:
    """Large enough for the first scene, within reason. A grid that does not fit scrolls."""
    across, down = (len(scene.grid[0]), len(scene.grid)) if scene.grid else (0, 0)
    return max(80, 2 * min(across, _MOST_ACROSS) + _PANEL), max(24, min(down, _MOST_DOWN) + 4)


def picture(scene: Scene, width: int, height: int, theme: Theme) -> list[str]:
    """Exactly `height` lines."""
    room = height - 4
    words = [f"{label}: {value}" for label, value in scene.status]
    words += ["", *scene.text] if words else scene.text
    words += [f"{'>' if item.selected else ' '} {item.key:1} {item.label}" for item in scene.menu]
    if scene.grid:
        across = min(len(scene.grid[0]), (width - _PANEL) // 2)
        pairs = zip_longest(_board(scene, across, room, theme), words, fillvalue="")
        body = [f"{row or '  ' * across}  {text[: _PANEL - 2]}" for row, text in pairs]
    else:
        body = [text[:width] for text in words]
    title = scene.title[: width // 2]
    banner = f"  \x1b[7m {scene.banner[: width // 2 - 4]} \x1b[0m" if scene.banner else ""
    body += [""] * room
    return [f"\x1b[1m{title}\x1b[0m{banner}", "", *body[:room], scene.message[:width], ""]


def _board(scene: Scene, across: int, down: int, theme: Theme) -> list[str]:
    x, y = scene.focus or (0, 0)
    left = max(0, min(x - across // 2, len(scene.grid[0]) - across))
    top = max(0, min(y - down // 2, len(scene.grid) - down))
    lines = []
    for y, row in enumerate(scene.grid[top : top + down], start=top):
        cells = [_cell(row[x], (x, y) in scene.marks, theme) for x in range(left, left + across)]
        runs = groupby(cells, key=lambda cell: cell[0])
        line = "".join(f"\x1b[{code}m{''.join(art for _, art in run)}" for code, run in runs)
        lines.append(line + "\x1b[0m")
    return lines


def _cell(tile: Tile, marked: bool, theme: Theme) -> tuple[str, str]:
    if marked and tile.glyph == " ":
        return _COLOURS["magenta"], "+ "
    return _COLOURS[tile.colour], tile.pair(theme)
