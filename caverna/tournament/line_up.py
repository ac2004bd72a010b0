"""Checks a tournament against the results already in its folder, and makes the schedule."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, product
from pathlib import Path
from typing import Any

from caverna.engine.game import Game
from caverna.game_loading import stored_settings
from caverna.isolation.sandbox import NoSandbox, SandboxSpec, check_sandbox
from caverna.support.errors import InputError, listed
from caverna.support.seeds import is_secret, secret_seed
from caverna.tournament.entrants import Entrant
from caverna.tournament.maps import TournamentMap
from caverna.tournament.pairs import draw_pairs
from caverna.tournament.schedule import Schedule
from caverna.tournament.store.metadata import NO_SANDBOX, Facts, Rules
from caverna.tournament.store.old_agents import adopt_matches
from caverna.tournament.store.writer import Store, seating


@dataclass(frozen=True, kw_only=True)
class LineUp:
    """All that one command asks for."""

    game: Game[Any]
    rules: Rules
    seed_given: bool
    """If not, the folder's seed is used, or else a new secret one."""
    settings_given: Collection[str]
    """Their names, in lower case."""
    entrants: Sequence[Entrant]
    maps: Sequence[TournamentMap]
    repeats: int
    pairings: int | None
    sandbox: SandboxSpec | None


def enrol(line_up: LineUp, store: Store, tell: Callable[[str], None], place: str) -> Schedule:
    """`place` stands before each note, to say which of several tournaments it is about."""
    entrants, maps, last = line_up.entrants, line_up.maps, store.facts()
    kept = last if store.has_matches() else None  # until a match is played, rules may change
    rules = line_up.rules
    if not line_up.seed_given:
        seed = last.rules.seed if last and (kept or is_secret(last.rules.seed)) else secret_seed()
        rules = replace(rules, seed=seed)
    if kept:
        rules = _kept_rules(line_up, rules, kept, store.folder)
        for name, value in sorted(rules.settings.items() - line_up.rules.settings.items()):
            tell(f"{place}These results keep {name}={value}, the rule that they were played by.")
            maps = [_with_settings(each, rules.settings) for each in maps]
    if rules.players > 1:
        entrants = sorted(entrants, key=lambda entrant: (entrant.is_opponent, entrant.name))
    facts = Facts(
        rules=rules,
        repeats=line_up.repeats,
        directory=str(Path.cwd()),
        pairings=line_up.pairings,
        draw=_draw(line_up, rules.seed, kept),
        earlier_sandboxes=kept.sandboxes if kept else [],
    )
    for warning in adopt_matches(store, entrants):
        tell(f"warning: {place}{warning}")
    for table, present in (("agents", entrants), ("maps", maps)):
        if absent := listed(store.absent(table, present), 20):
            tell(f"warning: {place}earlier {table} that these standings leave out: {absent}.")
    seatings = _seatings(entrants, facts)
    store.enrol(facts, entrants, maps, map(seating, seatings))
    schedule = Schedule(
        store=store, facts=facts, seatings=seatings, maps=maps, sandbox=line_up.sandbox
    )
    if kept and not schedule.due():  # this run's sandbox will play no part
        store.set_facts(replace(facts, rules=replace(rules, sandbox=kept.rules.sandbox)))
    counts = f"Agents: {len(entrants):,}, maps: {len(maps):,}, seeds a map: {facts.repeats:,}"
    tell(f"{place}Seed {rules.seed}. {counts}.")
    return schedule


def _kept_rules(line_up: LineUp, rules: Rules, kept: Facts, folder: Path) -> Rules:
    """Refuses any change of the rules. If the game itself has changed one, the old rule stays."""
    before = stored_settings(type(line_up.game), kept.rules.settings)
    for option in line_up.game.options:
        name = option.name
        before.setdefault(name, option.show(option.default))  # the game has gained it since
        if before[name] == option.before_it_existed and name.lower() not in line_up.settings_given:
            rules = replace(rules, settings=rules.settings | {name: before[name]})
    changes = rules.differences(replace(kept.rules, settings=before))
    if changes := changes + _sandbox_change(line_up, kept):
        cause = f"its matches were played by other rules: {'; '.join(changes)}."
        raise InputError(f"{cause} Use those, or another --out.", str(folder))
    return rules


def _with_settings(map: TournamentMap, settings: dict[str, str]) -> TournamentMap:
    return replace(map, setup=json.dumps(json.loads(map.setup) | {"settings": settings}))


def _sandbox_change(line_up: LineUp, kept: Facts) -> list[str]:
    """Results that began in a sandbox may go on without one only where none can be had."""
    sandbox, was_on = line_up.sandbox, kept.sandboxes != [NO_SANDBOX]
    if sandbox and sandbox.required and not was_on:
        return ["--sandbox was off and is now on"]
    if was_on and not sandbox:
        with suppress(NoSandbox):
            check_sandbox(SandboxSpec())
            return [f"--sandbox was {kept.rules.sandbox or 'on'} and is now off"]
    return []


def _draw(line_up: LineUp, seed: int, kept: Facts | None) -> list[list[str]]:
    if not line_up.pairings:
        return []
    earlier = kept.draw if kept and (kept.pairings or 0) <= line_up.pairings else []
    names = (entrant.name for entrant in line_up.entrants)
    pairs = draw_pairs(names, line_up.pairings, seed, ((min(p), max(p)) for p in earlier))
    return list(map(list, pairs))


def _seatings(entrants: Sequence[Entrant], facts: Facts) -> list[Sequence[Entrant]]:
    if facts.rules.players == 1:
        return [(entrant,) for entrant in entrants]
    pairs: Iterable[tuple[Entrant, Entrant]]
    if opponents := [entrant for entrant in entrants if entrant.is_opponent]:
        pairs = product(entrants[: -len(opponents)], opponents)
    elif facts.pairings:
        named = {entrant.name: entrant for entrant in entrants}
        pairs = ((named[a], named[b]) for a, b in facts.draw if a in named and b in named)
    else:
        pairs = combinations(entrants, 2)
    return [seats for pair in pairs for seats in (pair, pair[::-1])]
