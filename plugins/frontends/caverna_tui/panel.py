"""The words of a scene: status, gauges, notes and menu; and the panel that they make."""

from itertools import chain

from wcwidth import width as text_width

from caverna import MenuItem, Scene
from caverna_tui.cells import Scale
from caverna_tui.legend import draw_legend, explained
from caverna_tui.letters import large
from caverna_tui.lines import (
    centred_across,
    in_columns,
    padded,
    paste,
    scrolled,
    shortened,
    stacked,
    wrapped,
)
from caverna_tui.pen import Line, Pen
from caverna_tui.pointing import clickable
from caverna_tui.side import LEAST_HEIGHT, draw_side

_LABEL_WIDTH, _WIDEST_GAUGE, _STATUS_COLUMN, _WIDE_PANEL = 11, 24, 25, 68
_TALLEST_START = 7
_RUNNING_OUT = 0.25


def draw_panel(scene: Scene, scale: Scale, width: int, height: int, map_height: int) -> list[Line]:
    """If there is little room, the menu comes first. Then notes, status, side map and legend."""
    pen = scale.pen
    menu = draw_menu(pen, scene, width, height)
    notes = draw_text(pen, scene, width, "note")[: max(0, height - len(menu) - 1)]
    status = draw_status(pen, scene, width, 1 + (width >= _WIDE_PANEL))
    rest = stacked(notes, menu)
    lines = stacked(status[: max(0, height - len(rest) - 1)], rest)
    if scene.side and LEAST_HEIGHT <= map_height <= height - len(lines):
        # At the top, where lines of status that come and go cannot move it.
        lines = draw_side(pen, scene.side, width, map_height, grows=True) + lines
    lines = stacked(lines, _draw_start(pen, scene, width, height - len(lines) - 1))
    tiles = () if menu else explained(scene)
    legend = draw_legend(tiles, scale, width, height - len(lines) - 1, scene.brush)
    return [*lines, *[[]] * (height - len(lines) - len(legend)), *legend]


def draw_strip(scene: Scene, scale: Scale, width: int, height: int) -> list[Line]:
    """The panel's status, notes and legend, laid out across the screen."""
    lines = draw_status(scale.pen, scene, width, width // _STATUS_COLUMN)
    lines += draw_text(scale.pen, scene, width, "note")
    room = height - len(lines)
    below = _draw_start(scale.pen, scene, width, room)
    below = below or draw_legend(explained(scene), scale, width, room, scene.brush)
    return stacked(lines, below) if len(below) < room else (lines + below)[:height]


def _draw_start(pen: Pen, scene: Scene, width: int, height: int) -> list[Line]:
    """A countdown or "Ready!" in large letters, beside the board so that it hides nothing."""
    if scene.menu or not (scene.banner.isdigit() or scene.banner.endswith("!")):
        return []
    return centred_across(pen, large(pen, scene.banner, width, min(height, _TALLEST_START)), width)


def draw_status(pen: Pen, scene: Scene, whole: int, columns: int = 1) -> list[Line]:
    """A long value takes more lines, so that names stay whole."""
    width = (whole + 1) // columns - 1
    usual = max([_LABEL_WIDTH, *(text_width(label) + 1 for label, _ in scene.status)])
    entries: list[list[Line]] = []
    for label, value in scene.status:
        name = pen.text(shortened(label, width - 1) + " " * bool(label), "label")
        name = padded(pen, name, min(usual if label else 0, width - text_width(value)))
        if len(name) + text_width(value) <= width:
            entries.append([name + pen.text(value, "strong")])
        else:
            values = [pen.text(f" {line}", "strong") for line in wrapped(value, width - 1, 2)]
            entries.append([name, *values] if label else values)
    entries += [
        [_gauge(pen, label, share, min(usual, width // 2), width)] for label, share in scene.gauges
    ]
    each = max(1, -(-len(entries) // columns))
    parts = [list(chain(*entries[first : first + each])) for first in range(0, len(entries), each)]
    return in_columns(pen, parts, width + 1, whole)


def draw_text(pen: Pen, scene: Scene, width: int, role: str) -> list[Line]:
    return [pen.text(line, role) for text in scene.text for line in wrapped(text, width)]


def draw_menu(pen: Pen, scene: Scene, width: int, height: int) -> list[Line]:
    """Scrolled to the selected item. An arrow shows where there are more items."""
    selected = next((index for index, item in enumerate(scene.menu) if item.selected), 0)
    shown = scrolled(selected, len(scene.menu), height)
    labels = _details_column(scene)
    ticks = any(item.ticked for item in scene.menu)
    lines = [clickable(_item(pen, scene.menu[n], width, labels, ticks), n) for n in shown]
    if shown.start > 0:
        paste(lines, width - 1, 0, [pen.text(pen.either("▲", "^"), "key")])
    if shown.stop < len(scene.menu):
        paste(lines, width - 1, len(lines) - 1, [pen.text(pen.either("▼", "v"), "key")])
    return lines


def menu_width(scene: Scene) -> int:
    """What it takes to show every item whole."""
    details = max((text_width(item.detail) for item in scene.menu), default=0)
    labels = (text_width(item.label) for item in scene.menu)
    return max([_details_column(scene) + details, *labels]) + 10


def _details_column(scene: Scene) -> int:
    """Details line up after the longest label that has one."""
    return max((text_width(item.label) for item in scene.menu if item.detail), default=0)


def _item(pen: Pen, item: MenuItem, width: int, labels: int, ticks: bool) -> Line:
    def piece(text: str, role: str) -> Line:
        return pen.text(text, "inverse" if item.selected else role)

    line = piece("> " if item.selected else "  ", "plain") + piece(f"{item.key:2} ", "key")
    if ticks:
        line += piece(pen.either("✓ ", "* ") if item.ticked else "  ", "good")
    start = len(line)
    line += piece(shortened(item.label, width - start - 1), "plain")
    column = max(len(line), min(start + labels, width - 3 - text_width(item.detail))) + 2
    if item.detail and width - column > 4:
        detail = shortened(item.detail, width - column - 1)
        line += piece(" " * (column - len(line)) + detail, "label")
    return line + piece(" " * (width - len(line)), "plain")


def _gauge(pen: Pen, label: str, share: float, indent: int, width: int) -> Line:
    length = min(_WIDEST_GAUGE, width - indent - 1)
    full = max(0, min(length, round(share * length)))
    return (
        padded(pen, pen.text(shortened(label, indent - 1), "label"), indent)
        + pen.text(pen.either("█", "=") * full, "heading" if share <= _RUNNING_OUT else "good")
        + pen.text(pen.either("░", ".") * (length - full), "rule")
    )
