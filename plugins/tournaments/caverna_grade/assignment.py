"""The assignment file: tasks, their points, and the rules that their matches are played by."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

from caverna import (
    AgentSpec,
    CavernaError,
    Game,
    Limits,
    Registry,
    find_maps,
    load_game,
    seat_count,
)
from caverna_grade.toml_file import Table, read_table

VERSION = 1
_LIMITS = [field.name for field in fields(Limits)]
_RULES = ("game", "settings", "config", "fog", "max_turns", "seed", "seeds", "opponents", *_LIMITS)
_MARKING = ("name", "points", "maps", "hidden", "min_score", "reference", "turns_within", "tiers")


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    points: float
    hidden: bool
    min_score: float | None
    reference: AgentSpec | None
    turns_within: float | None
    tiers: tuple[tuple[float, float], ...]
    """(share passed, points) pairs."""
    rules: dict[str, Any]
    """Arguments for `Tournament`."""
    fingerprint: str
    """Of the rules that all matches in one folder must share."""
    table: Table


@dataclass(frozen=True, kw_only=True)
class Assignment:
    title: str
    tasks: tuple[Task, ...]
    absent: dict[str, CavernaError]
    """Hidden tasks whose files are not here, as in a student's copy, each with its error."""


def read_assignment(path: Path, registry: Registry, *, opponents: list[AgentSpec]) -> Assignment:
    top = read_table(path)
    top.require("version")
    if (version := top.number("version", 1, whole=True)) > VERSION:
        raise top.error("version", f"version {version} needs a newer Caverna, as this reads 1.")
    top.allow(("version", "title", "task", *_RULES))
    reader = _Reader(path.parent, registry, top, opponents)
    tasks: dict[str, Task] = {}
    absent: dict[str, CavernaError] = {}
    for table in top.tables("task"):
        table.allow((*_MARKING, *_RULES))
        table.require("name", "points", "maps")
        name = " ".join(table.get("name", str).split())
        if not name or name in tasks or name in absent:
            raise table.error("name", "each task needs a name of its own.")
        try:
            tasks[name] = reader.task(name, table)
        except CavernaError as error:
            if not table.get("hidden", bool) or reader.has_files(table):
                raise
            absent[name] = error
    if not tasks:
        raise next(iter(absent.values()), top.error("task", "there is no [[task]]."))
    return Assignment(
        title=top.get("title", str, path.stem),
        tasks=tuple(tasks.values()),
        absent=absent,
    )


@contextmanager
def placed(table: Table, key: str) -> Iterator[None]:
    """Gives an error the place of the key that led to it."""
    try:
        yield
    except CavernaError as error:
        raise table.error(key, str(error)) from None


@dataclass(frozen=True)
class _Reader:
    folder: Path
    registry: Registry
    top: Table
    opponents: list[AgentSpec]

    def task(self, name: str, table: Table) -> Task:
        points = table.number("points", 0)
        if "reference" in table.values or "turns_within" in table.values:
            table.require("reference", "turns_within")
        rules, game = self._rules(table)
        reference = None
        if wanted := table.get("reference", str):
            with placed(table, "reference"):
                reference = self._agent(wanted)
        return Task(
            name=name,
            points=points,
            hidden=table.get("hidden", bool, False),
            min_score=table.number("min_score"),
            reference=reference,
            turns_within=table.number("turns_within", 0.01),
            tiers=tuple(_tier(each, points) for each in table.tables("tiers")),
            rules=rules,
            fingerprint=_fingerprint(game, rules),
            table=table,
        )

    def has_files(self, table: Table) -> bool:
        names = table.texts("maps")
        names += tuple(name for name in table.texts("reference") if name.endswith(".py"))
        return all(self._is_bundled(name) or os.path.exists(self._path(name)) for name in names)

    def _rules(self, table: Table) -> tuple[dict[str, Any], Game[Any]]:
        def of(key: str) -> Table:
            """A rule at the top of the file holds for each task that does not set it."""
            return self.top if key in self.top.values and key not in table.values else table

        game, config = of("game").get("game", str), of("config").get("config", str)
        with placed(of("game"), "game"):
            games = [self.registry.games[game]] if game else list(self.registry.games)
        names, settings = table.texts("maps"), of("settings").get("settings", dict, {})
        with placed(table, "maps"):
            maps = [each for name in names for each in self._maps(name, games)]
            for each in maps:
                load_game(each, game=game, registry=self.registry)
        given = {"game": game, "config": config and self._path(config)}
        with placed(of("config"), "config"):
            load_game(maps[0], **given, registry=self.registry)
        with placed(of("settings"), "settings"):
            sample = load_game(maps[0], **given, settings=settings, registry=self.registry)

        names = of("opponents").texts("opponents")
        with placed(of("opponents"), "opponents"):
            opponents = [self._agent(name) for name in names]
            # Without them, classmates would meet each other.
            if seat_count(sample) > 1 and not (opponents := opponents or self.opponents):
                raise CavernaError(f"{sample.name} needs 'opponents' here, or --opponent.")
        limits = {
            key: of(key).number(key, 0 if key == "bank_seconds" else 0.001, 1e6, whole="_mb" in key)
            for key in _LIMITS
        }
        return given | {
            "maps": maps,
            "settings": settings,
            "opponents": opponents,
            "fog": of("fog").get("fog", bool, False),
            "max_turns": of("max_turns").number("max_turns", 1, whole=True),
            "seed": of("seed").number("seed", whole=True),
            "seeds": of("seeds").number("seeds", 1, 10_000, whole=True) or 1,
            "limits": Limits(**{key: value for key, value in limits.items() if value is not None}),
        }, sample

    def _maps(self, name: str, games: list[Any]) -> list[Any]:
        path = self._path(name)
        bundled = self._is_bundled(name) and not os.path.exists(path)
        return find_maps(name if bundled else path, self.registry.map_sets, games=games)

    def _path(self, name: str) -> Path:
        return self.folder / name.replace("\\", "/")

    def _is_bundled(self, name: str) -> bool:
        sets = self.registry.map_sets
        maps = (full for each in sets for full in each.maps)
        return name in sets or any(name in (full, full.partition("/")[2]) for full in maps)

    def _agent(self, wanted: str) -> AgentSpec:
        path = self._path(wanted)
        is_path = wanted.endswith(".py") or os.path.exists(path)
        is_name = wanted in self.registry.controllers or wanted.startswith("exec:")
        spec = AgentSpec.parse(path if is_path and not is_name else wanted, self.registry)
        if spec.problem:
            raise CavernaError(f"{wanted}: {spec.problem}")
        return spec


def _fingerprint(game: Game[Any], rules: dict[str, Any]) -> str:
    """Without the settings that have their defaults, so that a game can gain more."""
    values = ((option, game.settings[option.name]) for option in game.options)
    chosen = {each.name: each.show(value) for each, value in values if value != each.default}
    fixed = [rules["fog"], rules["max_turns"], rules["seed"], *map(float, astuple(rules["limits"]))]
    return repr([game.name, game.rules_version, chosen, *fixed])


def _tier(table: Table, most: float) -> tuple[float, float]:
    table.allow(("share", "points"))
    table.require("share", "points")
    return table.number("share", 0, 1), table.number("points", 0, most)
