"""Tells whether the files of agents and maps are still those that played."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import chdir, suppress
from pathlib import Path

from caverna.agents.files import PackedAgent
from caverna.agents.packing import pack
from caverna.agents.spec import AgentSpec
from caverna.game_loading import describe_game, load_game
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError
from caverna.tournament.store.metadata import Facts
from caverna.tournament.store.old_agents import StoredAgent, is_bundled
from caverna.tournament.store.old_digests import OldDigests
from caverna.tournament.store.rows import Entry

__all__ = ["StoredAgent", "find_changed_maps", "find_changes"]


def find_changes(
    agents: Sequence[StoredAgent], maps: Sequence[Path], facts: Facts, registry: Registry
) -> dict[str, str]:
    """A sentence for each that has changed, by name.

    A path counts from the current folder, or else from the one where the run was started.
    """
    found: dict[StoredAgent, str] = {}
    old = OldDigests()
    for folder in (os.curdir, facts.directory):
        with suppress(OSError), chdir(folder):
            specs = {}
            for agent in set(agents) - found.keys():
                with suppress(CavernaError):
                    specs[agent] = AgentSpec.parse(agent.source, registry)
            packed = pack(specs.values(), registry, maps, sandboxed=bool(facts.rules.sandbox))
            found |= {a: _change(a, now, old) for a, now in zip(specs, packed, strict=True)}
    changes = {}
    for agent in agents:
        if agent not in found:
            changes[agent.name] = f"{agent.name} cannot be found as {agent.source}."
        elif found[agent]:
            changes[agent.name] = found[agent]
    return changes


def _change(stored: StoredAgent, now: PackedAgent, old: OldDigests) -> str:
    if stored.played_as(now, old):
        return ""
    if is_bundled(now):
        return f"{stored.name} played in an earlier Caverna, and may play differently now."
    return f"{stored.name}'s files have changed since it played."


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
