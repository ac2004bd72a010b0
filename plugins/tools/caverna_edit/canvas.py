"""The map that is being drawn, with its cursor, its brush and its steps of undo."""

from caverna import DIRECTIONS, CavernaError, Cell, MapFormat, PointerEvent
from caverna_edit.drawing import FLOOR, Rows, Shape, line, painted, resized

_SMALLEST_SIDE = 3


class Canvas:
    """A stroke, a shape or a new size shows at once, and becomes one step of undo at its end."""

    def __init__(self, map_format: MapFormat, rows: Rows) -> None:
        self._format = map_format
        self._history, self._step = [rows], 0
        self.rows = self._base = rows
        """`rows` shows the unfinished change, and `_base` is the map that it started from."""
        self.brush = self._format.mark("wall")
        start = self._format.mark("start")
        starts = ((row.index(start), y) for y, row in enumerate(self.rows) if start in row)
        self.cursor = self.focus = self._corner = next(starts, (0, 0))
        """The view follows `focus`. It stays still while a mouse button is down."""
        self.shape: Shape | None = None
        self.is_resizing = self.resizes_top_left = False
        self._mouse_mark: str | None = None
        """What the mouse draws, while a button is down."""

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @property
    def is_busy(self) -> bool:
        return bool(self.shape or self.is_resizing or self._mouse_mark)

    def move(self, way: str, cells: int = 1) -> None:
        (x, y), (dx, dy) = self.cursor, DIRECTIONS[way]
        if self.is_resizing:
            self._resize(dx * cells, dy * cells)
        else:
            self._go_to((x + dx * cells, y + dy * cells))
            self.focus = self.cursor

    def take_brush(self, mark: str) -> None:
        self.brush = mark
        self._go_to(self.cursor)

    def put(self, mark: str) -> None:
        """Draw at the cursor, or end the shape with this mark."""
        if self.shape:
            self._paint(self._base, self.shape, self._corner, mark)
        elif not self.is_resizing:
            self._paint(self.rows, line, self.cursor, mark)
        self.finish()

    def begin_shape(self, shape: Shape) -> None:
        if not self.shape:
            self.finish()
            self._corner = self.cursor
        self.shape = shape
        self._go_to(self.cursor)

    def begin_resizing(self) -> None:
        self.cancel()
        self.is_resizing = True
        self._resize(0, 0)

    def switch_corner(self) -> None:
        self._base = self.rows
        self.resizes_top_left = not self.resizes_top_left
        self._resize(0, 0)

    def point(self, event: PointerEvent) -> None:
        """The left button draws with the brush, and the right one erases."""
        if event.kind == "press" and event.cell and self.is_resizing:
            self.finish()
        elif event.kind == "press" and event.cell:
            self._mouse_mark = self.brush if event.button == "left" else FLOOR
            self.cursor = self._corner = self._within(event.cell)
        if self._mouse_mark and event.cell:
            self._go_to(event.cell)
        if self._mouse_mark and event.kind == "release":
            self.finish()

    def finish(self) -> None:
        if self.rows != self._history[self._step]:
            self._step += 1
            self._history[self._step :] = [self.rows]
        self.cancel()

    def cancel(self) -> None:
        self.rows = self._base = self._history[self._step]
        self.shape, self.is_resizing, self._mouse_mark = None, False, None
        self.cursor = self.focus = self._within(self.cursor)

    def undo(self) -> None:
        if not self.is_busy:
            if self._step == 0:
                raise CavernaError("There is nothing to undo.")
            self._step -= 1
        self.cancel()

    def redo(self) -> None:
        if self._step == len(self._history) - 1:
            raise CavernaError("There is nothing to redo.")
        self._step += 1
        self.cancel()

    def _go_to(self, cell: Cell) -> None:
        before, self.cursor = self.cursor, self._within(cell)
        if self.shape:
            self._paint(self._base, self.shape, self._corner, self._mouse_mark or self.brush)
        elif self._mouse_mark:
            self._paint(self.rows, line, before, self._mouse_mark)

    def _paint(self, rows: Rows, shape: Shape, corner: Cell, mark: str) -> None:
        if mark in self._format.marks_for("start"):  # a map has one start, so this moves it
            no_start = str.maketrans(dict.fromkeys(self._format.marks_for("start"), FLOOR))
            rows, corner = tuple(row.translate(no_start) for row in rows), self.cursor
        self.rows = painted(rows, shape(corner, self.cursor), mark)

    def _resize(self, dx: int, dy: int) -> None:
        """It starts from `_base` each time, so going too far and back again loses nothing."""
        sign = -1 if self.resizes_top_left else 1
        width, height = (
            min(max(side + sign * change, min(side, _SMALLEST_SIDE)), self._format.max_side)
            for side, change in zip(self.size, (dx, dy), strict=True)
        )
        walls, top_left = self._format.marks_for("wall"), self.resizes_top_left
        self.rows = resized(self._base, width, height, walls, from_top_left=top_left)
        self.cursor = self.focus = (0, 0) if top_left else (width - 1, height - 1)

    def _within(self, cell: Cell) -> Cell:
        (x, y), (width, height) = cell, self.size
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)
