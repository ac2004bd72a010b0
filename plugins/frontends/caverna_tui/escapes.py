"""The escape sequences that change one screenful into the next.

prompt_toolkit finds the terminal's size and colours. Its renderer is not used: at 200x60 it takes
about 15 ms to send one step in the cave, where `changes` takes 2 ms and a key may take 10 ms.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import ColorDepth, Output

from caverna_tui.pen import Line

# A terminal that knows these shows a frame all at once, and others ignore them.
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"


class Display(NamedTuple):
    """Somewhere to show lines."""

    size: Callable[[], Size]
    colours: ColorDepth
    update: Callable[[Sequence[Line], Sequence[Line]], None]
    """Takes the lines that are there, or none if that is not known, and the lines to show."""


@contextmanager
def alternate_screen(output: Output) -> Iterator[Display]:
    def update(before: Sequence[Line], after: Sequence[Line]) -> None:
        if text := changes(before, after):
            output.write_raw(_BEGIN_FRAME + text + _END_FRAME)
            output.flush()

    has_rgb = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    colours = ColorDepth.DEPTH_24_BIT if has_rgb else output.get_default_color_depth()
    output.enter_alternate_screen()
    output.hide_cursor()
    output.disable_autowrap()
    output.erase_screen()
    with suppress(OSError):  # the terminal may have hung up
        output.flush()
    try:
        yield Display(output.get_size, colours, update)
    finally:
        output.reset_attributes()
        output.erase_screen()
        output.enable_autowrap()
        output.quit_alternate_screen()
        output.show_cursor()
        with suppress(OSError):
            output.flush()


def changes(before: Sequence[Line], after: Sequence[Line]) -> str:
    """For each line, all from its first change to its last. `before` is empty or of equal size."""
    out: list[str] = []
    ink = paper = ""
    for y, line in enumerate(after):
        changed = list(compress(count(), map(ne, before[y], line))) if before else range(len(line))
        if not changed:
            continue
        first = changed[0]
        out.append(f"\x1b[{y + 1};{first + 1}H")
        for x, (text, wanted_ink, wanted_paper) in enumerate(line[first : changed[-1] + 1], first):
            if not text:
                # Terminals disagree on the width of some emoji, so the cursor is put in its place.
                out.append(f"\x1b[{y + 1};{x + 2}H")
                continue
            if wanted_paper != paper:
                paper = wanted_paper
                out.append(f"\x1b[{paper}m")
            if wanted_ink != ink and (text != " " or paper == "7"):
                ink = wanted_ink
                out.append(f"\x1b[{ink}m")
            out.append(text)
    return "".join(out) + "\x1b[0m" if out else ""
