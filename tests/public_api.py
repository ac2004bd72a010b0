"""Lists all that is promised to stay compatible. Run it to bring public_api.txt up to date."""

import dataclasses
import importlib
import inspect
import re
from pathlib import Path

import click

from caverna import Registry
from caverna.cli.main import caverna

ROOT = Path(__file__).parents[1]
SNAPSHOT = Path(__file__).with_suffix(".txt")


def public_packages():
    plugins = sorted(path.parent.name for path in ROOT.glob("plugins/*/*/__init__.py"))
    return "caverna", "caverna.testing", *plugins, "caverna_gym.zoo"


def public_api():
    for package in public_packages():
        module = importlib.import_module(package)
        for name in getattr(module, "__all__", ()):
            yield from _described(f"{package}.{name}", getattr(module, name))
    registry = Registry()
    for name, hook in sorted(vars(registry.hooks).items()):
        yield f"hook {name}({', '.join(hook.spec.argnames)})"
    context = click.Context(caverna, obj=registry)
    for name in caverna.list_commands(context):
        words = [word for each in caverna.get_command(context, name).params for word in each.opts]
        yield f"command {name} {' '.join(sorted(words))}"


def _described(name, value):
    if not _is_ours(value):
        yield name
    elif inspect.isfunction(value):
        yield f"{name}{_arguments(value)}"
    else:
        fields = getattr(value, "_fields", None)
        made_by_us = dataclasses.is_dataclass(value) or _is_ours(value.__init__)
        arguments = _arguments(value) if fields or made_by_us else ""
        yield name + arguments
        for member in sorted(_members(value) - set(fields or ())):
            found = inspect.getattr_static(value, member, None)
            yield f"{name}.{member}{_arguments(found) if inspect.isfunction(found) else ''}"


def _is_ours(value):
    is_code = inspect.isfunction(value) or inspect.isclass(value)
    return is_code and value.__module__.startswith("caverna")


def _members(kind):
    assigned = re.findall(r"\bself\.(\w+)(?=[^=\n(]* = )", inspect.getsource(kind))
    names = {*vars(kind), *inspect.get_annotations(kind), *assigned}
    return {name for name in names if not name.startswith("_")}


def _arguments(function):
    """Without types and default values, which print differently in each version of Python."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(bare)).replace("=0", "=")


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(public_api()) + "\n")
