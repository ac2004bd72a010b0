"""Turns agents into the entrants of a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass

from caverna.agents.files import PackedAgent
from caverna.agents.spec import AgentSpec
from caverna.tournament.names import distinct_keys, distinct_names, short_digest


@dataclass(frozen=True, kw_only=True)
class Entrant:
    key: str
    """Changes when its files do."""
    name: str
    """Unique in the tournament."""
    spec: PackedAgent
    is_opponent: bool = False
    """Whether `--opponent` named it."""


def enter(agents: Sequence[PackedAgent], opponents: Sequence[PackedAgent]) -> list[Entrant]:
    specs = [*agents, *opponents]
    # Copies are numbered in an order that the order of the arguments cannot change. Opponents
    # come first, so that their matches stand when a copy of one is entered later.
    order = sorted(range(len(specs)), key=lambda n: (n < len(agents), specs[n].source))
    contents = (short_digest(specs[n].name, specs[n].digest) for n in order)
    keys = dict(zip(order, distinct_keys(contents), strict=True))
    names = _names(agents)
    for name in _names(opponents):
        while name in names:
            name += " (opponent)"
        names.append(name)
    return [
        Entrant(key=keys[n], name=name, spec=spec, is_opponent=n >= len(agents))
        for n, (name, spec) in enumerate(zip(names, specs, strict=True))
    ]


def _names(specs: Sequence[AgentSpec]) -> list[str]:
    return distinct_names([(spec.name, spec.path) for spec in specs])
