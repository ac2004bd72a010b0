"""Fills in the templates."""

import os
import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from caverna import CavernaError, InputError, Registry, write_text

KINDS = {
    "controller": "caverna play --agent {name}",
    "renderer": "caverna play --renderer {name}",
    "game": "caverna play --game {name}",
    "assignment": "caverna grade {name}/assignment.toml {name}/hand-ins --out {name}/marks",
}
"""Each kind, and the command that tries it."""

_TEMPLATES = Path(__file__).parent / "templates"
_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
_LONGEST_NAME = 30


def check_name(kind: str, name: str, registry: Registry) -> None:
    if not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        what = "an assignment" if kind == "assignment" else "a plugin"
        raise CavernaError(
            f"'{name}' cannot name {what}. Start with a letter, and use up to {_LONGEST_NAME} "
            "lower-case letters, digits and hyphens, as in my-bot."
        )
    if kind == "assignment":
        return
    taken = {
        "controller": registry.controllers.names,
        "renderer": registry.renderers.names,
        "game": [*registry.games.names, *registry.map_sets.names, *_extensions(registry)],
    }
    if name in taken[kind] or name in registry.plugins or find_spec(_package(name)):
        raise CavernaError(f"an installed plugin already uses the name '{name}'. Choose another.")


def write_folder(kind: str, name: str, folder: Path, *, players: int) -> list[Path]:
    import jinja2

    if os.path.lexists(folder) and (not os.path.isdir(folder) or any(folder.iterdir())):
        raise InputError("this already exists, and is left as it is.", str(folder))
    package = _package(name)
    words = {
        "kind": kind,
        "name": name,
        "package": package,
        "Class": "".join(map(str.capitalize, [*re.split("[-_]", name), kind])),
        "try_it": KINDS[kind].format(name=name),
    }
    templates = [kind] if kind == "assignment" else ["common", kind]
    if players > 1:
        # A game for two is a copy of Trails, so that the same code is not kept in a template too.
        words["trails"] = (files("caverna_trails") / "__init__.py").read_text("utf-8")
        templates = ["common", "versus"]
    written = []
    for root in map(_TEMPLATES.joinpath, templates):
        for template in root.rglob("*.jinja"):
            place = str(template.relative_to(root).with_suffix(""))
            written.append(folder / place.replace("PACKAGE", package).replace("NAME", name))
            text = jinja2.Template(template.read_text("utf-8"), keep_trailing_newline=True)
            write_text(written[-1], text.render(words))
    return sorted(written)


def _package(name: str) -> str:
    return f"caverna_{name.replace('-', '_')}"


def _extensions(registry: Registry) -> list[str]:
    """A new game's maps end in its name."""
    return [each.extension.lstrip(".") for game in registry.games for each in game.formats]
