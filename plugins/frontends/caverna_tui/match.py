"""A scene with a grid: the board, with its words in a panel beside it or in a strip under it."""

from dataclasses import replace

from caverna import Scene
from caverna_tui.board import draw_board, fit
from caverna_tui.cells import Scale
from caverna_tui.letters import large
from caverna_tui.lines import framed, paste, widest
from caverna_tui.panel import draw_menu, draw_panel, draw_strip, draw_text, menu_width
from caverna_tui.pen import Line, Pen

NARROWEST_PANEL, GAP = 22, 3
OTHER_LINES = 3
"""The title bar, the message and the hints."""
_LEAST_STRIP, _ROOMY_STRIP = 5, 14
_LONGEST_LARGE_BANNER = 12


def draw_match(pen: Pen, scene: Scene, screen: list[Line], more_hints: int) -> int:
    """The layout depends only on the grid. Returns how many extra lines of hints have room."""
    width, height = len(screen[0]), len(screen) - OTHER_LINES
    room = width - NARROWEST_PANEL - GAP
    scale = fit(pen, scene, room, height)
    across, down = len(scene.grid[0]), len(scene.grid)
    if not scene.side and 2 * across <= width and down <= height - _LEAST_STRIP:
        wide = fit(pen, scene, width, height - _LEAST_STRIP)
        if 2 * across > room or (wide.size > scale.size and not pen.is_ascii):
            return _with_strip(scene, wide, screen, more_hints)
    return _with_panel(scene, scale, screen, more_hints)


def _with_panel(scene: Scene, scale: Scale, screen: list[Line], more_hints: int) -> int:
    pen, width, height = scale.pen, len(screen[0]), len(screen) - OTHER_LINES
    board = draw_board(scene, scale, width - NARROWEST_PANEL - GAP, height)
    across, spare = widest(board), height - len(board)
    panel_width = max(NARROWEST_PANEL, min(width - across - GAP - 2, width // 2))
    left = (width - panel_width - GAP - across + 1) // 2
    more_hints = min(more_hints, spare)
    top = 1 + min(spare // 2, max(0, spare - 3))
    height -= more_hints
    note = draw_text(pen, scene, width - 2, "note")
    if note and not scene.menu and top + len(board) + len(note) <= 1 + height:
        height -= len(note)
        for y, line in enumerate(note, start=1 + height):
            paste(screen, (width - len(line)) // 2, y, [line])
        scene = replace(scene, text=())
    paste(screen, left, top, _with_banner(pen, scene, board))
    inset = len(screen) >= 30
    panel = draw_panel(scene, scale, panel_width, height - inset, map_height=len(screen) // 3)
    paste(screen, width - panel_width - 1, 1 + inset, panel)
    return more_hints


def _with_strip(scene: Scene, scale: Scale, screen: list[Line], more_hints: int) -> int:
    """For a wide grid: the words go under it, and a menu over it."""
    pen, width, height = scale.pen, len(screen[0]), len(screen) - OTHER_LINES
    board = draw_board(scene, scale, width, height)
    more_hints = min(more_hints, height - len(board) - _LEAST_STRIP)
    strip = draw_strip(scene, scale, width - 2, height - len(board) - more_hints)
    top = 1 + max(0, height - len(board) - _ROOMY_STRIP) // 2
    top = min(top, 1 + height - more_hints - len(board) - len(strip))
    paste(screen, 1, top + len(board), strip)
    paste(screen, (width - widest(board)) // 2, top, board)
    if scene.menu:
        columns = min(menu_width(scene), width - 4)
        card = framed(pen, draw_menu(pen, scene, columns, height - 2), columns)
        # Away from the focus, where the match was decided.
        is_left = scene.focus and 2 * scene.focus[0] >= len(scene.grid[0])
        left = 1 if is_left else width - columns - 5
        paste(screen, left, max(1, top + (len(board) - len(card)) // 2), card)
    return more_hints


def _with_banner(pen: Pen, scene: Scene, board: list[Line]) -> list[Line]:
    """Large letters hide cells. So they show only with a menu, and away from the focus."""
    text, across, down = scene.banner, widest(board), len(board)
    if scene.menu and len(text) <= _LONGEST_LARGE_BANNER:
        letters = large(pen, text, across, down // 4)
        focus_is_high = scene.focus and 2 * scene.focus[1] + 1 < len(scene.grid)
        middle = down * (3 if focus_is_high else 1) // 4
        paste(board, (across - widest(letters)) // 2, middle - len(letters) // 2, letters)
    return board
