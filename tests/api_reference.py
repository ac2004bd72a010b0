"""Makes docs/api.md from the docstrings of the public names. Run it to bring that up to date."""

import importlib
import re
from functools import cache

import griffe

from tests.public_api import ROOT, public_packages

PAGE = ROOT / "docs/api.md"
_INTRODUCTION = """\
# API reference

Most authors need only these names, all from `caverna`.

| Name | For |
|---|---|
| [Controller](#controller), [Observation](#observation) | an agent, and what it is told each turn |
| [Game](#game), [Step](#step), [MapFormat](#mapformat) | rules, a turn, and map files |
| [Maze](#maze) | walls, neighbours and shortest paths |
| [Renderer](#renderer), [Scene](#scene), [Tile](#tile) | drawing what the player sees |
| [load_game](#load_game), [Match](#match), [play_out](#play_out) | playing a match |
| [hookimpl](#hookimpl) | offering any of these as a plugin |

The rest of this page lists every public name. Any other module or name is private.
"""


@cache
def public_objects():
    """Each public name with its definition, by package."""
    return list(_public_objects())


def _public_objects():
    loader = griffe.GriffeLoader(
        search_paths=[ROOT, *ROOT.glob("plugins/*")], allow_inspection=False
    )
    for package in public_packages():
        if names := getattr(importlib.import_module(package), "__all__", ()):
            module = loader.load(package)
            yield package, {name: _definition(module[name]) for name in names}


def _definition(found):
    return found.final_target if found.is_alias else found


def api_reference():
    lines = [_INTRODUCTION]
    for package, objects in public_objects():
        lines.append(f"## {package}\n")
        lines.append(" · ".join(f"[{name}](#{name.lower()})" for name in objects) + "\n")
        for name, found in objects.items():
            lines.append(f"### {name}\n\n```text\n{_heading(found)}\n```\n\n{_words(found)}\n")
            if members := list(_members(found)):
                lines += ["| Member | |", "|---|---|", *members, ""]
    return "\n".join(lines)


def _heading(found):
    if not found.is_class:
        return _signature(found)
    bases = ", ".join(str(base) for base in found.bases if not re.match("ABC|Generic", str(base)))
    arguments = _arguments(found.parameters) if found.parameters else ""
    return f"class {found.name}{arguments}" + (f"  # extends {bases}" if bases else "")


def _signature(found):
    if found.is_function:
        return f"{found.name}{_arguments(found.parameters)} -> {found.returns}"
    if found.annotation:
        return f"{found.name}: {found.annotation}"
    return f"{found.name} = {found.value}" if found.parent.is_module else found.name


def _arguments(parameters):
    words = []
    for each in parameters:
        if each.kind is griffe.ParameterKind.keyword_only and not any("*" in w[:1] for w in words):
            words.append("*")
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(each.kind.value, "")
        default = f" = {each.default}" if each.default and not stars else ""
        if each.name not in ("self", "cls"):
            words.append(f"{stars}{each.name}: {each.annotation}{default}")
    return f"({', '.join(words)})"


def _members(found):
    for name, member in found.members.items() if found.is_class else ():
        if not name.startswith("_"):
            needed = "Required. " * ("abstractmethod" in member.labels)
            bases = [base.name for base in found.mro() if name in base.members]
            words = " ".join(_words(member).split()) or (bases and f"As in `{bases[-1]}`.") or ""
            cells = f"`{_signature(member)}`", needed + words
            yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _words(found):
    first = found.members.get("__init__") if found.is_class else None
    return "\n\n".join(each.docstring.value for each in (found, first) if each and each.docstring)


if __name__ == "__main__":
    PAGE.write_text(api_reference(), encoding="utf-8")
