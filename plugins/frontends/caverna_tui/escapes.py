"""The escape sequences that change one screenful into the next."""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from caverna_tui.pen import Line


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
