"""The editor's screen: what it shows, and what each key does."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from caverna import (
    DIRECTIONS,
    CavernaError,
    InputError,
    KeyEvent,
    MapSource,
    Menu,
    MenuRow,
    PointerEvent,
    Scene,
    Screen,
    Stage,
)
from caverna_edit import drawing
from caverna_edit.canvas import Canvas
from caverna_edit.checking import Check, Findings
from caverna_edit.palette import Palette
from caverna_edit.saving import Saver

_LEAPS, _CELLS_A_LEAP = {"home": "left", "end": "right", "pageup": "up", "pagedown": "down"}, 10
_SAME_AS = {"?": "escape", "ctrl-z": "u", "ctrl-y": "y", "ctrl-r": "y", "backspace": "delete"}
_SHORTCUTS = {"enter": "p", "ctrl-s": "s"} | {key: key for key in "lrfzuytq"}
"""Keys on the board, and their rows in the menu. A key that is also a mark draws the mark."""
_QUIET_SECONDS, _POLL_SECONDS = 0.1, 0.05
_HINTS = (
    *(("?", "help"), ("space", "draw"), ("tab", "brush"), ("u", "undo"), ("enter", "play")),
    *(("ctrl-s", "save"), ("q", "leave"), ("l", "line"), ("r", "rectangle"), ("f", "filled")),
    *(("z", "resize"), ("delete", "erase"), ("ctrl-y", "redo"), ("t", "route")),
)
_HELP = (
    "Arrows move the cursor. Home, End, PgUp and PgDn move it ten cells.",
    "Type a mark, such as {wall}, to draw it. Space draws it again.",
    "Hold Shift to draw while you move. Delete erases.",
    "Mouse: click a brush in the legend. Left draws, and right erases.",
)


class Editor(Screen):
    takes_text = True

    def __init__(self, stage: Stage, source: MapSource, *, is_named: bool) -> None:
        self._stage, self._palette = stage, Palette(source)
        self._canvas = Canvas(source.format, source.rows)
        self._saver = Saver(stage, source, self._canvas, is_named=is_named)
        self._notice = ""
        self._shows_route = True
        self._findings = Findings()
        self._check: Check | None = None
        self._checked_rows: drawing.Rows = ()
        self._due: float | None = None
        shape = self._canvas.begin_shape
        self._commands: dict[str, tuple[str, Callable[[], object]]] = {
            "p": ("Play the map (Enter on the board)", self._play),
            "s": ("Save (Ctrl-S on the board)", partial(self._saver.save, self._say_saved)),
            "a": ("Save under another name", partial(self._saver.save_as, self._say_saved)),
            "l": ("Draw a line", partial(shape, drawing.line)),
            "r": ("Draw a rectangle", partial(shape, drawing.rectangle)),
            "f": ("Draw a filled rectangle", partial(shape, drawing.filled_rectangle)),
            "z": ("Change the size", self._canvas.begin_resizing),
            "u": ("Undo", self._canvas.undo),
            "y": ("Redo", self._canvas.redo),
            "t": ("Show or hide the route", self._toggle_route),
            "q": ("Leave the editor", self._leave),
        }
        """The rows of the editor's menu."""

    def scene(self) -> Scene:
        canvas, found, palette = self._canvas, self._findings, self._palette
        (x, y), (width, height) = canvas.cursor, canvas.size
        return Scene(
            kind="editor",
            title=f"Editing {self._saver.source.path.name}"
            + " (not saved)" * self._saver.is_changed,
            grid=tuple(map(palette.row, canvas.rows)),
            cursor=canvas.cursor,
            focus=canvas.focus,
            faults=frozenset((x, y) for x, y in found.mistakes if x < width and y < height),
            marks=found.route if self._shows_route else frozenset(),
            directions=found.aims if self._shows_route else (),
            legend=tuple(palette.brushes.values()),
            brush=palette.tiles[canvas.brush],
            status=(
                ("Par", found.par),
                ("Size", f"{width} x {height}"),
                ("Row", str(y + 1)),
                ("Column", str(x + 1)),
            ),
            message=self._instructions() or f"{self._notice} {found.message}".strip(),
            hints=tuple(hint for hint in _HINTS if not palette.mark_for(KeyEvent(key=hint[0]))),
        )

    def key(self, event: KeyEvent) -> None:
        if event.kind != "release":
            self._do(partial(self._obey, event))

    def pointer(self, event: PointerEvent) -> None:
        picked = [mark for mark, tile in self._palette.brushes.items() if tile is event.tile]
        if event.kind == "press":
            self._notice = ""
        if event.kind == "press" and picked:
            self._canvas.take_brush(picked[0])
        else:
            self._canvas.point(event)
        self._check_again()

    def deadline(self) -> float | None:
        return self._due

    def tick(self) -> None:
        self._check = self._check or Check(self._stage, self._saver.source)
        if not self._stage.attended:  # so that a key script sees the same screens every time
            self._check.join()
        self._due = self._stage.clock.now() + _POLL_SECONDS if self._check.is_alive() else None
        self._findings = self._check.findings or self._findings

    def resume(self) -> None:
        self._check_again()

    def may_quit(self) -> bool:
        self._canvas.cancel()
        if self._saver.is_changed:
            self._saver.ask_before_leaving(_quit)
        return not self._saver.is_changed

    def close(self) -> None:
        self._stop_checking()
        if self._saver.is_changed and self._stage.attended:
            self._saver.rescue()

    def _do(self, act: Callable[[], object]) -> None:
        self._notice = ""
        try:
            act()
        except CavernaError as error:
            self._notice = str(error)
        self._check_again()

    def _obey(self, event: KeyEvent) -> None:
        canvas, key = self._canvas, _SAME_AS.get(event.key, event.key)
        way = key.removeprefix("shift-")
        if mark := self._palette.mark_for(event):
            canvas.brush = mark
            canvas.put(mark)
        elif way in DIRECTIONS and way != key and not canvas.is_busy:
            canvas.begin_shape(drawing.line)
            canvas.move(way)
            canvas.finish()
        elif way in DIRECTIONS:
            canvas.move(way)
        elif key in _LEAPS:
            canvas.move(_LEAPS[key], _CELLS_A_LEAP)
        elif event.kind == "repeat" and key not in ("u", "y"):
            pass  # the key may have been held since the last screen
        elif key in ("space", "delete"):
            canvas.put(canvas.brush if key == "space" else drawing.FLOOR)
        elif key == "tab" and canvas.is_resizing:
            canvas.switch_corner()
        elif key == "tab":
            canvas.take_brush(self._palette.after(canvas.brush))
        elif key == "enter" and canvas.is_busy:
            canvas.finish()
        elif key == "escape" and canvas.is_busy:
            canvas.cancel()
        elif key == "escape":
            self._open_menu()
        elif key in _SHORTCUTS:
            _, act = self._commands[_SHORTCUTS[key]]
            act()

    def _open_menu(self) -> None:
        def run(act: Callable[[], object]) -> None:
            self._stage.pop()
            self._do(act)

        rows = [
            MenuRow(key, name, partial(run, act)) for key, (name, act) in self._commands.items()
        ]
        text = tuple(line.format(wall=self._saver.source.format.mark("wall")) for line in _HELP)
        self._stage.push(Menu(Scene(title="Editor", text=text), rows, back=self._stage.pop))

    def _instructions(self) -> str:
        if self._canvas.is_resizing:
            return "Arrows move this corner. Tab: the other corner. Enter: done. Esc: cancel."
        if self._canvas.shape:
            return "Move to the other end and press Enter, or drag with the mouse. Esc: cancel."
        return ""

    def _check_again(self) -> None:
        """A changed map is checked after a short pause, so that fast typing stays fast."""
        if self._canvas.rows != self._checked_rows:
            self._stop_checking()
            self._checked_rows = self._canvas.rows
            # The old mistakes stay until then, or they would flicker at every key.
            self._findings = replace(self._findings, par="...", route=frozenset(), aims=())
            self._due = self._stage.clock.now() + _QUIET_SECONDS * self._stage.attended

    def _stop_checking(self) -> None:
        if self._check:
            self._check.cancel()
        self._check = None

    def _toggle_route(self) -> None:
        self._shows_route = not self._shows_route

    def _play(self) -> None:
        try:
            game = self._saver.source.load()
        except InputError:
            raise CavernaError("It cannot be played yet.") from None
        self._stage.play(game)

    def _say_saved(self) -> None:
        self._notice = f"Saved {self._saver.source.path}."

    def _leave(self) -> None:
        self._canvas.cancel()
        if self._saver.is_changed:
            self._saver.ask_before_leaving(self._stage.pop)
        else:
            self._stage.pop()


def _quit() -> None:
    raise KeyboardInterrupt  # the Ctrl-C that `may_quit` refused at first
