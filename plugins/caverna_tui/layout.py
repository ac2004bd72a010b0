"""Arranges a scene on a screen: title, board and side panel or a page, message, hints."""

from itertools import zip_longest

from caverna import Scene, Theme
from caverna_tui.board import draw_board, swatch
from caverna_tui.lines import (
    Line,
    centred,
    columns,
    flowed,
    indented,
    padded,
    scrolled,
    shortened,
    wrapped,
)

_PANEL, _GAP = 26, 2
_NARROWEST_PANEL, _USUAL_PANEL_HEIGHT = 22, 18
_LEAST_WIDTH, _LEAST_HEIGHT = 44, 12  # nine cells each way, the panel and three lines


def compose(scene: Scene, width: int, height: int, theme: Theme) -> list[Line]:
    if width < _LEAST_WIDTH or height < _LEAST_HEIGHT:
        notice = f"Window too small: {width}x{height}. It needs {_LEAST_WIDTH}x{_LEAST_HEIGHT}."
        return wrapped(notice, max(width, 1))[:height]
    room = height - 3
    body = _match(scene, width, room, theme) if scene.grid else _page(scene, width, room, theme)
    # A long message may cover the foot of the body, but never moves it.
    message = wrapped(scene.message, width - 2, most=3)
    lines = [_heading(scene, width), *body, *([[]] * room)]
    lines = lines[: height - 1 - len(message)] + [centred(line, width) for line in message]
    return [*lines, _hints(scene, width)]


def _heading(scene: Scene, width: int) -> Line:
    if not scene.banner:
        return [("class:title", " " + shortened(scene.title, width - 2))]
    banner = f"  {shortened(scene.banner, width - 8)}  "
    left = (width - len(banner)) // 2
    title = " " + shortened(scene.title, left - 2) if left > 8 else ""
    return [*padded([("class:title", title)], left), ("class:banner", banner)]


def _match(scene: Scene, width: int, height: int, theme: Theme) -> list[Line]:
    board = draw_board(scene, width - _NARROWEST_PANEL - _GAP, height, theme)
    board_width = columns(board[0])
    panel_width = min(_PANEL, width - board_width - _GAP)
    # The panel grows and shrinks in play, so only the board decides where the two start.
    above = _space_above(max(len(board), min(_USUAL_PANEL_HEIGHT, height)), height)
    panel = _panel(scene, panel_width, height - len(above), theme)
    margin = (width - board_width - _GAP - panel_width) // 2
    rows = zip_longest(board, panel, fillvalue=None)
    lines = [[*padded(left or [], board_width + _GAP), *(right or [])] for left, right in rows]
    return [*above, *(indented(line, margin) for line in lines)][:height]


def _space_above(used: int, height: int) -> list[Line]:
    return [[]] * min((height - used) // 2, 4)


def _panel(scene: Scene, width: int, height: int, theme: Theme) -> list[Line]:
    label_width = max((len(label) for label, _ in scene.status), default=0) + 1
    status: list[Line] = []
    for label, value in scene.status:
        label = shortened(label, width * 2 // 3)
        pad = max(len(label) + 1, min(max(label_width, 11), width - len(value)))
        status.append([("class:label", label.ljust(pad)), ("", shortened(value, width - pad))])
    if scene.menu:
        menu = _menu(scene, width, height)
        return [*status[: max(0, height - len(menu) - 1)], [], *menu]
    return [*status, [], *_legend(scene, theme)]


def _page(scene: Scene, width: int, height: int, theme: Theme) -> list[Line]:
    lines = [line for text in scene.text for line in wrapped(text, width - 2)]
    if scene.legend:
        lines += [[], *flowed(_legend(scene, theme), min(width - 2, 78), gap=3)]
    lines += _menu(scene, width - 2, max(height - len(lines), 3))
    if len(lines) > height:
        lines[height - 1 :] = [[("class:label", "(enlarge the window for the rest)")]]
    # Menus keep a steady margin while their labels change.
    margin = max(1, (width - max([44, *map(columns, lines)])) // 2)
    return [*_space_above(len(lines), height), *(indented(line, margin) for line in lines)]


def _menu(scene: Scene, width: int, height: int) -> list[Line]:
    selected = next((index for index, item in enumerate(scene.menu) if item.selected), 0)
    shown = scrolled(selected, len(scene.menu), height)
    return [
        [
            ("", "> " if item.selected else "  "),
            ("class:key", f"{item.key:2}"),
            ("class:selected" if item.selected else "", f" {shortened(item.label, width - 6)} "),
        ]
        for item in scene.menu[shown.start : shown.stop]
    ]


def _legend(scene: Scene, theme: Theme) -> list[Line]:
    return [[swatch(tile, theme), ("class:label", f" {tile.meaning}")] for tile in scene.legend]


def _hints(scene: Scene, width: int) -> Line:
    hints: list[Line] = [
        [("class:key", key), ("class:label", f" {does}")] for key, does in scene.hints
    ]
    return centred(flowed(hints, width - 1)[0], width) if hints else []
