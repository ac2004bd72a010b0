"""A renderer of plain lines, for pipes, logs, screen readers and dumb terminals."""

import sys

from caverna import Clock, MenuItem, Renderer, Scene, Theme, hookimpl

_MARK, _ARROWS = "+", {"up": "^", "down": "v", "left": "<", "right": ">"}


class Text(Renderer):
    name = "text"
    summary = "Plain lines; works in a pipe. text:still leaves out animations"

    def __init__(self, *, clock: Clock, argument: str = "", theme: Theme = "unicode") -> None:
        super().__init__(clock=clock, argument=argument, theme=theme)
        self._hints: tuple[tuple[str, str], ...] = ()
        self._printed: list[str] = []

    @property
    def live(self) -> bool:
        return sys.stdout.isatty()

    def draw(self, scene: Scene) -> None:
        if scene.animating and self.argument == "still" and not scene.banner:
            return
        lines = [scene.title, *_grid(scene)]
        if scene.cursor:
            (x, y), (left, top) = scene.cursor, scene.origin
            lines.append(f"Cursor: column {left + x + 1}, row {top + y + 1}")
        # A preview comes before its menu, which must not scroll away. A side map would swamp a log.
        if scene.side and not scene.grid:
            lines += [scene.side.title, *_grid(scene.side), *scene.side.text]
        gauges = [(label, f"{share:.0%}") for label, share in scene.gauges if share]
        lines.append("  ".join(f"{label}: {value}" for label, value in (*scene.status, *gauges)))
        lines += [f"** {scene.banner} **" if scene.banner else "", scene.message, *scene.text]
        lines += map(_item, scene.menu)
        if not scene.grid:
            lines.append("  ".join(f"{tile.glyph} {tile.meaning}" for tile in scene.legend))
        if lines == self._printed:
            return
        self._printed = lines
        if scene.hints != self._hints:  # once is enough in a log
            self._hints = scene.hints
            lines = [*lines, "  ".join(f"[{key}] {does}" for key, does in scene.hints)]
        print(*filter(None, lines), sep="\n", end="\n\n", flush=True)


def _item(item: MenuItem) -> str:
    detail = ", ".join(filter(None, ["done" * item.ticked, item.detail]))
    line = f"{'>' if item.selected else ' '} [{item.key or ' '}] {item.label}"
    return f"{line}  ({detail})" if detail else line


def _grid(scene: Scene) -> list[str]:
    rows = [[tile.glyph for tile in row] for row in scene.grid]
    directions = dict(scene.directions)
    for x, y in scene.marks:
        if rows[y][x] == " ":
            rows[y][x] = _ARROWS.get(directions.get((x, y), ""), _MARK)
    return ["".join(row) for row in rows]


@hookimpl
def caverna_renderers() -> list[type[Renderer]]:
    return [Text]
