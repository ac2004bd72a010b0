"""The installed libraries that a Python agent imports. They are imported before its own code runs.

A fork server does that once for all the matches of agents that import the same libraries.
"""

import ast
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path, PurePosixPath
from typing import Any

SECONDS_TO_IMPORT = 120


def libraries_of(main: str, files: Mapping[str, object]) -> tuple[str, ...]:
    """What the main file imports at its top level, and what the agent's modules do that it imports.

    `files` has the agent's files by their paths. No code is run to find this out.
    """
    found: set[str] = set()
    unread, seen = [main], {main}
    while unread:
        path = PurePosixPath(unread.pop())
        source = files.get(str(path))
        names = _top_level_imports(source) if isinstance(source, bytes) else ()
        if names is None:
            return ()
        for name in names:
            own = _own_files(name, [*path.parents, *PurePosixPath(main).parents], files)
            unread += own - seen
            seen |= own
            if not own and (module := _installed(name)):
                found.add(module)
    return tuple(sorted(found))


def import_libraries(names: Iterable[str]) -> None:
    for name in names:
        with suppress(Exception):  # the agent will get the same error from its own import
            import_module(name)


def import_readable_libraries(names: Iterable[str], can_read: Callable[[Path], bool]) -> None:
    """For a fork server, which is outside the sandbox: load no file that the sandbox hides."""
    guard: Any = _OnlyReadable(can_read)
    sys.meta_path.insert(0, guard)
    try:
        import_libraries(names)
    finally:
        sys.meta_path.remove(guard)
    if guard.refused:
        raise ImportError("a library needs a file that the sandbox hides")


def seed_libraries(seed: int) -> None:
    """Otherwise all the agents of one fork server would draw the same random numbers."""
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed % 2**32)


class _OnlyReadable:
    """An import finder that asks the others, and refuses what they find in a hidden place."""

    def __init__(self, can_read: Callable[[Path], bool]) -> None:
        self._can_read = can_read
        self.refused = False

    def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, *where) for finder in others)), None)
        if spec and spec.has_location and not self._can_read(Path(spec.origin or "")):
            self.refused = True
            raise ImportError(name)
        return spec


@lru_cache(maxsize=1024)
def _top_level_imports(source: bytes) -> tuple[str, ...] | None:
    """None if it sets a variable in `os.environ`, which a library may read as it is imported."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()
    return None if any(map(_sets_a_variable, ast.walk(tree))) else tuple(_imports(tree.body))


def _sets_a_variable(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(target, ctx=ast.Store()) | ast.Attribute(
            target, "setdefault" | "update"
        ):
            return "environ" in (getattr(target, "attr", ""), getattr(target, "id", ""))
    return False


def _imports(statements: Sequence[ast.stmt]) -> Iterator[str]:
    for statement in statements:
        match statement:
            case ast.Import(names=names):
                yield from (each.name for each in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                package = "." * level + (f"{module}." if module else "")
                yield from (package + each.name for each in names)
            case ast.Try(body=body):
                yield from _imports(body)


def _own_files(name: str, folders: list[PurePosixPath], files: Mapping[str, object]) -> set[str]:
    """The agent's files that `import name` may run."""
    parts = name.lstrip(".").split(".")
    stems = (folder.joinpath(*parts[: n + 1]) for folder in folders for n in range(len(parts)))
    return {path for stem in stems for path in (f"{stem}.py", f"{stem}/__init__.py")} & files.keys()


@cache
def _installed(name: str) -> str:
    """The longest start of a dotted name that is a library's public module, or else nothing."""
    module, places = "", None
    if name.partition(".")[0] in _always_there():
        return ""
    for part in name.split("."):
        spec = part[:1].isalpha() and places != [] and PathFinder.find_spec(part, places)
        if not spec:
            break
        module, places = f"{module}.{part}".lstrip("."), list(spec.submodule_search_locations or [])
    return module


@cache
def _always_there() -> set[str]:
    """What is quick to import, or what every fork server has imported already."""
    from importlib.metadata import entry_points

    plugins = {point.module.partition(".")[0] for point in entry_points(group="caverna")}
    return {"caverna", *plugins, *sys.stdlib_module_names}
