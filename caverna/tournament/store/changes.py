"""Tells whether the files of agents and maps are still those that played."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import chdir, suppress
from pathlib import Path
from typing import NamedTuple

from caverna.agents.files import PackedAgent
from caverna.agents.packing import pack
from caverna.agents.spec import AgentSpec
from caverna.game_loading import describe_game, load_game
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError
from caverna.tournament.store.metadata import Facts
from caverna.tournament.store.rows import Entry
from caverna.tournament.store.version_1 import old_keys

_MOST_COPIES = 1000


class StoredAgent(NamedTuple):
    key: str
    name: str
    source: str
    digest: str | None
    """None in results of version 1."""

    def played_as(self, spec: PackedAgent) -> bool:
        if self.digest is None:
            return self.key in old_keys(spec, _MOST_COPIES)
        return self.digest == spec.digest


def find_changes(
    agents: Sequence[StoredAgent], maps: Sequence[Path], facts: Facts, registry: Registry
) -> dict[str, str]:
    """A sentence for each that has changed, by name.

    A path counts from the current folder, or else from the one where the run was started.
    """
    found: dict[StoredAgent, PackedAgent] = {}
    for folder in (os.curdir, facts.directory):
        with suppress(OSError), chdir(folder):
            specs = {}
            for agent in set(agents) - found.keys():
                with suppress(CavernaError):
                    specs[agent] = AgentSpec.parse(agent.source, registry)
            packed = pack(specs.values(), registry, maps, sandboxed=bool(facts.rules.sandbox))
            found.update(zip(specs, packed, strict=True))
    changes = {}
    for agent in agents:
        if agent not in found:
            changes[agent.name] = f"{agent.name} cannot be found as {agent.source}."
        elif not agent.played_as(found[agent]):
            changes[agent.name] = f"{agent.name}'s files have changed since it played."
    return changes


def find_changed_maps(
    setups: Mapping[Entry, str], facts: Facts, registry: Registry
) -> dict[str, str]:
    """The same for maps, each given with its stored setup."""
    found: dict[Entry, object] = {}
    for folder in (os.curdir, facts.directory):
        with suppress(OSError), chdir(folder):
            for entry in setups.keys() - found.keys():
                with suppress(CavernaError):
                    game = load_game(entry.source, game=facts.rules.game, registry=registry)
                    found[entry] = list(describe_game(game)["rows"])
    changes = {}
    for entry, setup in setups.items():
        if entry not in found:
            changes[entry.name] = f"The map {entry.name} cannot be read as {entry.source}."
        elif found[entry] != json.loads(setup)["rows"]:
            changes[entry.name] = f"The map {entry.name} has changed since it was played."
    return changes
