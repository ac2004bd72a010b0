"""A scene with no grid: a heading, a card of text or a menu, and its preview, on a rock face."""

from functools import lru_cache
from math import hypot

from wcwidth import width as text_width

from caverna import Scene
from caverna_tui.cells import Scale
from caverna_tui.legend import draw_legend
from caverna_tui.letters import large
from caverna_tui.lines import centred_down, framed, paste, stacked, widest
from caverna_tui.palette import BRIGHTEST, VOID, pixel
from caverna_tui.panel import draw_menu, draw_status, draw_text, menu_width
from caverna_tui.pen import Line, Pen
from caverna_tui.side import LEAST_HEIGHT, draw_side
from caverna_tui.walls import stone_pattern

_NARROWEST_CARD, _NARROWEST_SIDE = 38, 22
_LONGEST_HEADING = 12
_MORE = "(enlarge the window for the rest)"


def draw_page(pen: Pen, scene: Scene, width: int, height: int) -> list[Line]:
    margin = width // 20 if width > 80 else 0
    whole = width - 2 * margin
    columns = _card_width(scene, whole)
    side_width = whole - columns - 5
    words = len(_card(pen, scene, columns, height - 2, roomy=False))
    title = scene.title if len(scene.title) <= _LONGEST_HEADING else ""
    heading = large(pen, title, whole, min(height // 4, height - words - 2))
    room = height - len(heading) - (2 if height - len(heading) - words >= 8 else 0)
    card = _card(pen, scene, columns, room - 2, roomy=True)
    side: list[Line] = []
    if scene.side and side_width >= _NARROWEST_SIDE and room >= LEAST_HEIGHT:
        side = draw_side(pen, scene.side, side_width, room, grows=False)
        card = centred_down(card, room - 2)
    card = framed(pen, card, columns) if card else []
    lines = list(_backdrop(pen, width, height))
    top = (height - len(heading) - len(card)) // 2
    left = margin if side else (width - widest(card)) // 2
    _paste_ink(lines, (width - widest(heading)) // 2, top, heading)
    paste(lines, left, top + len(heading), card)
    paste(lines, left + columns + 5, top + len(heading), side)
    return lines


def _card_width(scene: Scene, width: int) -> int:
    # A menu keeps a steady width while its labels change.
    needed = max(menu_width(scene), *map(text_width, scene.text), _NARROWEST_CARD)
    if scene.side and width - _NARROWEST_CARD - 5 >= _NARROWEST_SIDE:
        return min(max(needed, width // 3), width - _NARROWEST_SIDE - 5)
    return min(max(needed, width * (3 if scene.legend else 2) // 4), width - 4)


def _card(pen: Pen, scene: Scene, width: int, height: int, *, roomy: bool) -> list[Line]:
    lines = stacked(draw_status(pen, scene, width), draw_text(pen, scene, width, "plain"))
    if scene.menu:
        room = max(height - len(lines) - bool(lines), min(3, height))
        menu = draw_menu(pen, scene, width, room)
        if roomy and 2 * len(menu) + 2 <= room:
            menu = stacked(*([line] for line in menu))
        lines = stacked(lines[: max(0, height - len(menu) - 1)], menu)
    if len(lines) > height:
        return [*lines[: height - 1], pen.text(_MORE, "label")]
    room = height - len(lines) - 1
    scale = Scale.of(pen, 2, frozenset(scene.legend), 0)
    sizes = (6, 4, 2) if scale.in_maze else (12, 8, 6, 4, 2)
    for size in sizes if roomy else (2,):
        scale = scale._replace(size=size)
        if len(draw_legend(scene.legend, scale, width, 10 * height)) <= room:
            break
    return stacked(lines, draw_legend(scene.legend, scale, width, room))


def _paste_ink(lines: list[Line], left: int, top: int, block: list[Line]) -> None:
    """The backdrop shows between the block's characters."""
    for y, line in enumerate(block, start=top):
        for x, (text, ink, paper) in enumerate(line, start=left):
            if text != " ":
                paste(lines, x, y, [[(text, ink, paper if text == "█" else lines[y][x][2])]])


@lru_cache(4)
def _backdrop(pen: Pen, width: int, height: int) -> list[Line]:
    """Rock lit from the top. It uses only background colours, so copied text stays clean."""
    if not pen.has_shades:
        return [pen.space(width)] * height
    stones = stone_pattern(16)

    def char(x: int, y: int) -> Line:
        stone = stones[2 * y % len(stones)][x % len(stones)]
        light = max(0, 1 - hypot(x / width - 0.5, 0.7 * y / height) * 1.3)
        shade = pixel("grey", round(1 + 3.4 * stone))
        return pen.write(" ", VOID, shade, False, round(BRIGHTEST * light))

    return [[char(x, y)[0] for x in range(width)] for y in range(height)]
