"""The rules and options of a tournament, and how its results file holds them."""

import json
import sqlite3
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from caverna.isolation.limits import Limits
from caverna.support.errors import InputError
from caverna.support.typed import Document
from caverna.tournament.store.database import damaged

NO_SANDBOX = "none"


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
    """The name of the one that the latest run used."""

    def to_json(self) -> dict[str, Any]:
        """Without `players` and the sandbox where they do not apply."""
        unsaid = [("players", 1), ("sandbox", None)]
        return dict(item for item in asdict(self).items() if item not in unsaid)

    def differences(self, before: "Rules") -> list[str]:
        """Apart from the sandbox, since machines differ in which they have."""
        old, new = before.by_option(), replace(self, sandbox=before.sandbox).by_option()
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
    directory: str = ""
    """Where the command was given."""
    pairings: int | None = None
    draw: list[list[str]] = field(default_factory=list)
    """The pairs that `pairings` has chosen, by name, those of absent agents too."""
    earlier_sandboxes: list[str] = field(default_factory=list)
    """Those of earlier runs that played matches."""

    @property
    def sandboxes(self) -> list[str]:
        """The name of each one in which matches were played, or `NO_SANDBOX`."""
        return list(dict.fromkeys([*self.earlier_sandboxes, self.rules.sandbox or NO_SANDBOX]))


def read_facts(connection: sqlite3.Connection, path: Path) -> Facts | None:
    """None until a tournament has started in this file."""
    rows = connection.execute("SELECT name, json FROM facts").fetchall()
    try:
        data = {name: Document.from_json(str(text), name).data for name, text in rows}
        return Document(data, str(path)).read(Facts) if data else None
    except InputError as error:
        raise damaged(path, f"its facts cannot be read: {error.cause.rstrip('.')}") from None


def write_facts(connection: sqlite3.Connection, facts: Facts) -> None:
    values = vars(facts) | {"rules": facts.rules.to_json()}
    rows = ((name, json.dumps(value)) for name, value in values.items())
    connection.executemany("REPLACE INTO facts VALUES (?, ?)", rows)
