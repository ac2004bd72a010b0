"""Finds the modules and data that go with a hand-in that is one Python file.

It gets only what its code names. A tournament gives a lone file all the data beside it, which in a
class may be a classmate's.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from caverna_grade.archive_entries import Member, ends_with
from caverna_grade.downloads import stem
from caverna_grade.unpacking import BadHandIn, is_archived_work, read_files

_IMPORT_LINE = re.compile(r"^\s*(?:from|import)\s[^#\n]*", re.MULTILINE)


def named_by(
    main: str, beside: Iterable[str], members_of: Callable[[str], Sequence[Member]]
) -> list[str]:
    """Those of the files and folders `beside` it that it, or a module of its, imports or opens."""
    found, others = [main], sorted(set(beside) - {main})
    for name in found:  # which grows meanwhile
        python = python_in(members_of(name)).values()
        source = b"\n".join(python).decode(errors="replace")
        imported = set(re.findall(r"\w+", " ".join(_IMPORT_LINE.findall(source)))) - {"caverna"}
        for other in (each for each in others if each not in found):
            is_module = other.removesuffix(".py") in imported and python_in(members_of(other))
            if is_module or (_opens(source, other, stem(main)) and _is_data(members_of(other))):
                found.append(other)
    return found[1:]


def owner(name: str, students: Iterable[str]) -> str:
    """The student that a file is named after, as `ann_weights.pt` is after `ann`, if any."""
    fitting = (each for each in students if re.match(rf"{re.escape(each)}([\W_]|$)", name))
    return max(fitting, key=len, default="")


def python_in(members: Iterable[Member]) -> dict[tuple[str, ...], bytes]:
    """Nothing if it cannot be read, which its student is told when it is unpacked."""
    with suppress(BadHandIn):
        return read_files(each for each in members if ends_with(each.parts, ".py"))
    return {}


def _is_data(members: Iterable[Member]) -> bool:
    return not any(ends_with(m.parts, ".py", ".ipynb") or is_archived_work(m) for m in members)


def _opens(source: str, name: str, student: str) -> bool:
    """The code has it in a string, perhaps without its ending or the student's name."""
    spellings = (each for each in (name, stem(name), name.removeprefix(student)) if each in source)
    return any(re.search(rf"[\"'/}}]{re.escape(each)}[\"'/]", source) for each in spellings if each)
