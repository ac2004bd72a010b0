"""Arranges a scene on a screen: a title bar, a board and its panel or a page, message, hints."""

from wcwidth import width as text_width

from caverna import Scene
from caverna_tui.lines import flowed, paste, shortened, wrapped
from caverna_tui.match import OTHER_LINES, draw_match
from caverna_tui.page import draw_page
from caverna_tui.pen import Line, Pen
from caverna_tui.pointing import clickable

_LEAST_WIDTH, _LEAST_HEIGHT = 44, 12  # nine cells each way, the panel and the other lines


def compose(pen: Pen, scene: Scene, width: int, height: int) -> list[Line]:
    """Exactly `height` lines of `width` columns."""
    screen = [pen.space(width)] * height
    if width < _LEAST_WIDTH or height < _LEAST_HEIGHT:
        notice = f"Window too small: {width}x{height}. It needs {_LEAST_WIDTH}x{_LEAST_HEIGHT}."
        paste(screen, 0, 0, [pen.text(line) for line in wrapped(notice, width)])
        return screen
    items = [
        clickable(pen.text(key, "key") + pen.text(f" {does}", "label"), key)
        for key, does in scene.hints
    ]
    hints = flowed(pen, items, width - 1)[:2] or [[]]
    room = height - OTHER_LINES
    if scene.grid:
        hints = hints[: 1 + draw_match(pen, scene, screen, len(hints) - 1)]
    else:
        screen[1 : 1 + room] = draw_page(pen, scene, width, room)
        hints = hints[:1]
    screen[0] = _title_bar(pen, scene, width)
    # A long message may cover the foot of the body, but never moves it.
    message = [pen.text(line, "strong") for line in wrapped(scene.message, width - 2, 3)]
    for y, line in enumerate([*message, *hints], start=height - len(message) - len(hints)):
        screen[y] = pen.space(width)
        paste(screen, max(0, width - len(line)) // 2, y, [line])
    return screen


def _title_bar(pen: Pen, scene: Scene, width: int) -> Line:
    bar = [pen.text(" " * width, "bar")]
    banner = f"  {shortened(scene.banner, width - 8)}  " if scene.banner else ""
    left = (width - text_width(banner)) // 2 if banner else width
    if left > 8:
        paste(bar, 1, 0, [pen.text(shortened(scene.title, left - 2), "bar")])
    paste(bar, left, 0, [pen.text(banner, "inverse")])
    return bar[0]
