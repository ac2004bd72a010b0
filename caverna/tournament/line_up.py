"""Sets what a command asks for against what its folder holds, and makes the schedule."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from pathlib import Path
from typing import Any

from caverna.engine.game import Game
from caverna.isolation.sandbox import SandboxSpec
from caverna.support.errors import InputError
from caverna.support.seeds import is_secret, secret_seed
from caverna.tournament.names import listing
from caverna.tournament.pairs import draw_pairs
from caverna.tournament.records import Entrant, TournamentMap
from caverna.tournament.schedule import Schedule
from caverna.tournament.store.metadata import Facts, Rules
from caverna.tournament.store.old_agents import adopt_matches
from caverna.tournament.store.writer import Store, seating


@dataclass(frozen=True, kw_only=True)
class LineUp:
    game: Game[Any]
    rules: Rules
    seed_given: bool
    """If not, the seed in `rules` gives way to the folder's, or to a fresh one."""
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
        _refuse_changes(rules, kept.rules, line_up.game, store.folder)
    if rules.players > 1:
        entrants = sorted(entrants, key=lambda entrant: (entrant.is_opponent, entrant.name))
    facts = Facts(
        rules=rules,
        repeats=line_up.repeats,
        run_options=_run_options(rules, line_up.game),
        directory=str(Path.cwd()),
        pairings=line_up.pairings,
        draw=_draw(line_up, rules.seed, kept),
    )
    for warning in adopt_matches(store, entrants):
        tell(f"warning: {place}{warning}")
    for table, present in (("agents", entrants), ("maps", maps)):
        if absent := listing(store.absent(table, present)):
            tell(f"warning: {place}earlier {table} that these standings leave out: {absent}.")
    seatings = _seatings(entrants, facts)
    store.enrol(facts, entrants, maps, map(seating, seatings))
    counts = f"Agents: {len(entrants):,}, maps: {len(maps):,}, seeds a map: {facts.repeats:,}"
    tell(f"{place}Seed {rules.seed}. {counts}.")
    return Schedule(store=store, facts=facts, seatings=seatings, maps=maps, sandbox=line_up.sandbox)


def _refuse_changes(rules: Rules, before: Rules, game: Game[Any], folder: Path) -> None:
    # A setting that the game has gained since was at its default.
    defaults = {option.name: option.show(option.default) for option in game.options}
    before = replace(before, settings=defaults | before.settings)
    if changes := "; ".join(rules.differences(before)):
        cause = f"its matches were played by other rules: {changes}."
        raise InputError(f"{cause} Use those, or another --out.", str(folder))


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


def _run_options(rules: Rules, game: Game[Any]) -> list[str]:
    words = ["--game", rules.game]
    for option in game.options:
        if game.settings[option.name] != option.default:
            words += ["--set", f"{option.name}={rules.settings[option.name]}"]
    if rules.max_turns:
        words += ["--max-turns", str(rules.max_turns)]
    return words + ["--fog"] * rules.fog
