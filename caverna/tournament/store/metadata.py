"""The rules and options of a tournament, and how its results file holds them."""

import json
import sqlite3
from dataclasses import asdict, dataclass, field, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from caverna.isolation.limits import Limits
from caverna.tournament.store.database import damaged


@dataclass(frozen=True, kw_only=True)
class Rules:
    """All that must be the same for two matches to be compared."""

    game: str
    rules_version: int
    settings: dict[str, str]
    seed: int
    fog: bool
    max_turns: int | None
    limits: Limits
    players: int = 1
    """Agents in a match."""
    sandbox: str | None = None
    """Its name."""

    def to_json(self) -> dict[str, Any]:
        """Without `players` and the sandbox where they do not apply."""
        unsaid = [("players", 1), ("sandbox", None)]
        return dict(item for item in asdict(self).items() if item not in unsaid)

    def differences(self, before: "Rules") -> list[str]:
        old, new = before.by_option(), self.by_option()
        changes = [
            f"{name} was {old.get(name, 'unknown')} and is now {new.get(name, 'unknown')}"
            for name in old | new
            if old.get(name) != new.get(name)
        ]
        return changes if before.game == self.game else changes[:1]

    def by_option(self) -> dict[str, object]:
        """Each value under the name by which the user knows it."""
        limits = {f"--{k.replace('_', '-')}": v for k, v in asdict(self.limits).items()}
        return {
            "the game": self.game,
            "the version of the game's rules": self.rules_version,
            "the number of agents in a match": self.players,
            "--seed": self.seed,
            "--fog": "on" if self.fog else "off",
            "--max-turns": self.max_turns or "by map size",
            "--sandbox": self.sandbox or "off",
            **limits,
            **{f"the setting {name}": value for name, value in self.settings.items()},
        }


@dataclass(frozen=True, kw_only=True)
class Facts:
    """What the latest command asked for. Each field is a row of the table `facts`."""

    rules: Rules
    repeats: int
    run_options: list[str]
    directory: str = ""
    """Where the command was given."""
    pairings: int | None = None
    draw: list[list[str]] = field(default_factory=list)
    """The pairs that `pairings` has chosen, by name, those of absent agents too."""


def read_facts(connection: sqlite3.Connection, path: Path) -> Facts | None:
    """None until a tournament has started in this file."""
    rows = connection.execute("SELECT name, json FROM facts").fetchall()
    try:
        data = {name: json.loads(text) for name, text in rows}
        return _read(Facts, data, "facts") if data else None
    except (ValueError, TypeError) as error:
        raise damaged(path, f"its facts cannot be read ({error})") from None


def write_facts(connection: sqlite3.Connection, facts: Facts) -> None:
    values = {each.name: getattr(facts, each.name) for each in fields(facts)}
    values["rules"] = facts.rules.to_json()
    rows = ((name, json.dumps(value)) for name, value in values.items())
    connection.executemany("REPLACE INTO facts VALUES (?, ?)", rows)


def _read(kind: Any, data: Any, name: str) -> Any:
    """JSON data as a value of the annotated type, or a ValueError that names the misfit."""
    base, parts = get_origin(kind) or kind, get_args(kind)
    if base is UnionType:  # always a type or None
        return None if data is None else _read(parts[0], data, name)
    expected: Any = dict if is_dataclass(kind) else int | float if kind is float else base
    if not isinstance(data, expected):
        raise ValueError(f"'{name}' is of the wrong kind")
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        if unknown := data.keys() - hints.keys():
            raise ValueError(f"'{min(unknown)}' is unknown")
        return base(**{key: _read(hints[key], value, key) for key, value in data.items()})
    if base is dict:
        return {key: _read(parts[1], value, key) for key, value in data.items()}
    return [_read(parts[0], item, name) for item in data] if base is list else data
