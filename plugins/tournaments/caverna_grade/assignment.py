"""The assignment file: tasks, their points, and the rules that their matches are played by."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from caverna import (
    AgentSpec,
    CavernaError,
    Document,
    Game,
    InputError,
    Limits,
    Registry,
    find_maps,
    load_game,
)

VERSION = 1

_Name = Annotated[str, Meta(min_length=1)]
_Names = Annotated[list[_Name], Meta(min_length=1)] | _Name
_Points = Annotated[float, Meta(ge=0, le=1e15)]
_Seconds = Annotated[float, Meta(ge=0.001, le=1e6)]
_Turns = Annotated[int, Meta(ge=0)]


class Rules(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The keys that may stand in a task, or above the first one for all tasks."""

    agent: _Name | None = None
    allow: list[_Name] | _Name | None = None
    game: str | None = None
    settings: dict[str, Any] | None = None
    config: str | None = None
    fog: bool | None = None
    max_turns: Annotated[int, Meta(ge=1)] | None = None
    seed: int | None = None
    seeds: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    opponents: _Names | None = None
    start_seconds: _Seconds | None = None
    turn_seconds: _Seconds | None = None
    bank_seconds: Annotated[float, Meta(ge=0, le=1e6)] | None = None
    memory_mb: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


class Tier(Struct, forbid_unknown_fields=True):
    share: Annotated[float, Meta(ge=0, le=1)]
    points: _Points


class TaskTable(Rules, kw_only=True):
    """A `[[task]]` as it is written."""

    name: str
    points: _Points
    maps: _Names
    hidden: bool = False
    min_score: Annotated[float, Meta(ge=-1e15, le=1e15)] | None = None
    reference: _Name | None = None
    turns_within: Annotated[float, Meta(ge=0.01, le=1e6)] | None = None
    reference_turns: dict[str, Annotated[list[_Turns], Meta(min_length=1)]] | None = None
    tiers: list[Tier] = []


class _File(Rules, kw_only=True):
    version: Annotated[int, Meta(ge=1)]
    title: str = ""
    task: list[TaskTable] = []


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    name: str
    table: TaskTable
    """With the rules from the top of the file filled in."""
    reference: AgentSpec | None
    rules: dict[str, Any]
    """Arguments for `Tournament`."""
    fingerprint: str
    """Of the rules that all matches in one folder must share."""
    place: "Place"

    @property
    def allow(self) -> list[str]:
        return sorted(as_list(self.table.allow))

    @property
    def map_files(self) -> dict[Path, Path]:
        """The file of each map. The level micro#3.sok is in the file micro.sok."""
        paths: list[Path] = [each.path for each in self.rules["maps"]]
        return {
            p: p if os.path.exists(p) else p.with_stem(p.stem.rpartition("#")[0]) for p in paths
        }


@dataclass(frozen=True, kw_only=True)
class Assignment:
    path: Path
    given_title: str
    tasks: tuple[Task, ...]
    absent: dict[str, CavernaError]
    """Hidden tasks whose files are not here, as in a student's copy, each with its error."""

    @property
    def title(self) -> str:
        return self.given_title or self.path.stem

    @property
    def points(self) -> float:
        return round(sum(task.table.points for task in self.tasks), 4)

    @property
    def files(self) -> list[Path]:
        """Its own, and those of its maps."""
        return [self.path, *(file for task in self.tasks for file in task.map_files.values())]


@dataclass(frozen=True)
class Place:
    """Where a task stands in its file, for errors that name a line."""

    document: Document
    index: int

    def error(self, cause: str, key: str, *inner: str | int) -> InputError:
        top = self.document.data
        inherited = key in top and key not in top["task"][self.index]
        return self.document.error(cause, *(() if inherited else ("task", self.index)), key, *inner)

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """Gives an error the line of the key that led to it."""
        try:
            yield
        except CavernaError as error:
            raise self.error(str(error), key) from None


def as_list(names: list[str] | str | None) -> list[str]:
    return [names] if isinstance(names, str) else names or []


def path_from(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")


def read_assignment(path: Path, registry: Registry, *, opponents: Sequence[str] = ()) -> Assignment:
    """`opponents` play in each two-player task that names none."""
    rivals = [spec for text in opponents for spec in AgentSpec.parse_all(text, registry)]
    document = Document.from_toml(path)
    if isinstance(version := document.data.get("version"), int) and version > VERSION:
        cause = f"version {version} needs a newer Caverna, as this reads {VERSION}."
        raise document.error(cause, "version")
    file = document.read(_File)
    reader = _Reader(path.parent, registry, rivals)
    tasks: dict[str, Task] = {}
    absent: dict[str, CavernaError] = {}
    for index, written in enumerate(file.task):
        unset = (key for key in Rules.__struct_fields__ if getattr(written, key) is None)
        table = msgspec.structs.replace(written, **{key: getattr(file, key) for key in unset})
        name, place = " ".join(table.name.split()), Place(document, index)
        if not name or name in tasks or name in absent:
            raise place.error("each task needs a name of its own.", "name")
        _check_marking(table, place)
        try:
            tasks[name] = reader.task(name, table, place)
        except CavernaError as error:
            if not table.hidden or reader.has_files(table):
                raise
            absent[name] = error
    if not tasks:
        raise next(iter(absent.values()), document.error("there is no [[task]].", "task"))
    return Assignment(path=path, given_title=file.title, tasks=tuple(tasks.values()), absent=absent)


def _check_marking(table: TaskTable, place: Place) -> None:
    if table.reference and table.reference_turns:
        raise place.error("give 'reference' or 'reference_turns', not both.", "reference_turns")
    if bool(table.reference or table.reference_turns) != bool(table.turns_within):
        key = "reference" if table.turns_within else "turns_within"
        raise place.error(f"'{key}' is missing.", key)
    for index, tier in enumerate(table.tiers):
        if tier.points > table.points:
            cause = f"'points' is {tier.points:g}, but must be at most {table.points:g}."
            raise place.error(cause, "tiers", index, "points")
    if table.agent and not table.agent.lower().endswith(".py"):
        raise place.error("'agent' is the name of a Python file, such as \"search.py\".", "agent")


@dataclass(frozen=True)
class _Reader:
    folder: Path
    registry: Registry
    opponents: list[AgentSpec]

    def task(self, name: str, table: TaskTable, place: Place) -> Task:
        rules, game = self._rules(table, place)
        allow = sorted(as_list(table.allow))
        with place.blaming("allow"):
            for installed in set(allow) - {"solve"}:
                self.registry.controllers[installed]  # an unknown name is refused here
        with place.blaming("reference"):
            reference = self._agent(table.reference) if table.reference else None
        fingerprint = _fingerprint(game, rules) + ",".join([*allow, *as_list(table.agent)])
        return Task(
            name=name,
            table=table,
            reference=reference,
            rules=rules,
            fingerprint=fingerprint,
            place=place,
        )

    def has_files(self, table: TaskTable) -> bool:
        names = as_list(table.maps) + [n for n in as_list(table.reference) if n.endswith(".py")]
        return all(self._is_bundled(name) or os.path.exists(self._path(name)) for name in names)

    def _rules(self, table: TaskTable, place: Place) -> tuple[dict[str, Any], Game[Any]]:
        game, settings = table.game, table.settings or {}
        with place.blaming("game"):
            games = [self.registry.games[game]] if game else list(self.registry.games)
        with place.blaming("maps"):
            maps = [each for name in as_list(table.maps) for each in self._maps(name, games)]
            for each in maps:
                load_game(each, game=game, registry=self.registry)
        given: dict[str, Any] = {"game": game, "config": table.config and self._path(table.config)}
        with place.blaming("config"):
            load_game(maps[0], **given, registry=self.registry)
        with place.blaming("settings"):
            sample = load_game(maps[0], **given, settings=settings, registry=self.registry)
        with place.blaming("opponents"):
            opponents = [self._agent(name) for name in as_list(table.opponents)]
            # Without them, classmates would meet each other.
            if sample.players > 1 and not (opponents := opponents or self.opponents):
                raise CavernaError(f"{sample.name} needs 'opponents' here, or --opponent.")
        limits = {each.name: getattr(table, each.name) for each in fields(Limits)}
        return given | {
            "maps": maps,
            "settings": settings,
            "opponents": opponents,
            "fog": bool(table.fog),
            "max_turns": table.max_turns,
            "seed": table.seed,
            "seeds": table.seeds or 1,
            "limits": Limits(**{key: value for key, value in limits.items() if value is not None}),
        }, sample

    def _maps(self, name: str, games: list[Any]) -> list[Any]:
        path = self._path(name)
        bundled = self._is_bundled(name) and not os.path.exists(path)
        return find_maps(name if bundled else path, self.registry.map_sets, games=games)

    def _path(self, name: str) -> Path:
        return path_from(self.folder, name)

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
