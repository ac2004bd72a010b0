"""Recognises stored agents whose keys have changed, because Caverna has and they have not."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from caverna.agents.files import PackedAgent
from caverna.agents.spec import RegisteredAgent
from caverna.support.errors import listed
from caverna.tournament.entrants import Entrant
from caverna.tournament.names import short_digest
from caverna.tournament.store.old_digests import OldDigests
from caverna.tournament.store.writer import Store

_MOST_COPIES = 100
_VERSION_2 = "v2:"


class StoredAgent(NamedTuple):
    key: str
    name: str
    source: str
    digest: str | None
    """None if results of version 1 stored it. The upgrade of version 2 puts "v2:" in front."""

    def played_as(self, agent: PackedAgent, old: OldDigests) -> bool:
        if self.digest is None:
            content = short_digest(agent.name, old.of(agent, version=1))
            return any(self.key == short_digest(content, copy) for copy in range(_MOST_COPIES))
        if self.digest.startswith(_VERSION_2):
            return self.digest.removeprefix(_VERSION_2) == old.of(agent, version=2)
        return self.digest == agent.digest


def adopt_matches(store: Store, entrants: Sequence[Entrant]) -> Iterator[str]:
    """Give each entrant the matches that it played under an older key. Yields warnings."""
    stored = {row[0]: StoredAgent._make(row) for row in store.agents()}
    present = {entrant.key for entrant in entrants}
    unclaimed = [agent for key, agent in stored.items() if key not in present]
    old, upgraded, changed, stranded = OldDigests(), [], [], set[str]()
    for entrant in (entrant for entrant in entrants if entrant.key not in stored):
        spec, name = entrant.spec, entrant.name
        earlier = [each for each in unclaimed if each.name == name or each.source == spec.source]
        earlier.sort(key=lambda each: each.name != name)
        same = next((each for each in earlier if each.played_as(spec, old)), None)
        if same:
            stranded |= old.data_of(spec).keys() - spec.files.contents.keys()
        elif is_bundled(spec):
            # An upgrade of Caverna changes their source, which is no reason to play again.
            same = next((each for each in earlier if each.source == spec.source), None)
            upgraded += [name] if same else []
        if same:
            unclaimed.remove(same)
            store.change_key(same.key, entrant.key)
        elif earlier and earlier[0].name == name:
            changed.append(name)
    if upgraded:
        yield f"these keep the matches that they played in an earlier Caverna: {listed(upgraded)}."
    if stranded:
        files = listed(sorted(stranded))
        yield (
            f"stored matches stand, but in new ones a lone file does not bring {files}. "
            "If an agent needs such a file, make a folder that holds both."
        )
    if changed:
        yield f"these play again, since the files that they bring have changed: {listed(changed)}."


def is_bundled(agent: PackedAgent) -> bool:
    if not isinstance(agent.parsed, RegisteredAgent):
        return False
    return agent.parsed.factory.__module__.partition(".")[0] in _bundled_packages()


@cache
def _bundled_packages() -> set[str]:
    from importlib.metadata import distribution

    return {point.module for point in distribution("caverna").entry_points}
