"""Recognises the agents of results format 1, whose keys come from another choice of files."""

from collections import Counter
from collections.abc import Iterator, Sequence

from caverna.agents.digest_v1 import digest_v1
from caverna.agents.files import PackedAgent
from caverna.agents.spec import RegisteredAgent
from caverna.tournament.records import Entrant, short_digest
from caverna.tournament.store.writer import Store


def adopt_matches(store: Store, entrants: Sequence[Entrant]) -> Iterator[str]:
    """Give each entrant the matches that it played under its old key. Yields warnings."""
    old = store.agents_of_version_1()
    present = {entrant.key for entrant in entrants}
    unclaimed = {key: source for key, source in old.items() if key not in present}
    copies = Counter(entrant.spec.name for entrant in entrants)
    for entrant in entrants:
        spec = entrant.spec
        if not unclaimed or store.has_agent(entrant.key):
            continue
        keys = [key for key in old_keys(spec, copies[spec.name]) if key in unclaimed]
        if not keys and _is_bundled(spec):
            # An upgrade of Caverna changes their source, which is no reason to play again.
            keys = [key for key, source in unclaimed.items() if source == spec.source]
            if keys:
                yield f"{entrant.name} keeps the matches that it played in an earlier Caverna."
        if keys:
            del unclaimed[keys[0]]
            store.change_key(keys[0], entrant.key)


def old_keys(spec: PackedAgent, copies: int) -> Iterator[str]:
    """Those that so many copies of it would have had."""
    content = short_digest(spec.name, digest_v1(spec))
    return (short_digest(content, copy) for copy in range(copies))


def _is_bundled(spec: PackedAgent) -> bool:
    from importlib.metadata import distribution

    if not isinstance(spec.parsed, RegisteredAgent):
        return False
    package = spec.parsed.factory.__module__.partition(".")[0]
    return any(point.module == package for point in distribution("caverna").entry_points)
