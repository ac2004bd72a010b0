"""Puts scenes on the alternate screen.

prompt_toolkit finds the terminal's size and colours. Its renderer is not used: at 200x60 it takes
about 15 ms to send one step in the cave, where `changes` takes 2 ms and a key may take 10 ms.
"""

import os
from contextlib import suppress
from typing import TextIO

from prompt_toolkit.output import ColorDepth, create_output

from caverna import Scene, Theme
from caverna_tui.escapes import changes
from caverna_tui.layout import compose
from caverna_tui.pen import Line, Pen

_BITS = dict(zip(ColorDepth, (1, 4, 8, 24), strict=True))
# A terminal that knows these shows a frame all at once, and others ignore them.
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"


class FullScreen:
    def __init__(self, terminal: TextIO, theme: Theme) -> None:
        output = self._output = create_output(terminal)
        has_rgb = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        usual = ColorDepth.DEPTH_24_BIT if has_rgb else output.get_default_color_depth()
        self._pen = Pen(theme, _BITS[ColorDepth.from_env() or usual])
        self._shown: list[Line] = []
        self._scene: Scene | None = None
        output.enter_alternate_screen()
        output.hide_cursor()
        output.disable_autowrap()
        output.erase_screen()
        with suppress(OSError):
            output.flush()

    def show(self, scene: Scene) -> None:
        with suppress(OSError):  # on a hang-up, the signal ends play
            height, width = self._output.get_size()
            lines, shown = compose(self._pen, scene, width, height), self._shown
            # The same scene again means that the terminal has changed, and may have lost text.
            if scene == self._scene or len(shown) != height or len(shown[0]) != width:
                shown = []
            if text := changes(shown, lines):
                self._output.write_raw(_BEGIN_FRAME + text + _END_FRAME)
                self._output.flush()
            self._shown, self._scene = lines, scene

    def leave(self) -> None:
        with suppress(OSError):
            self._output.reset_attributes()
            self._output.erase_screen()
            self._output.enable_autowrap()
            self._output.quit_alternate_screen()
            self._output.show_cursor()
            self._output.flush()
