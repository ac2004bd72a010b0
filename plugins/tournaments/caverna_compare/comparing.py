"""Plays the two agents in one tournament, and pairs their matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from caverna import (
    AgentSpec,
    Comparison,
    Executor,
    InputError,
    MapFigures,
    MatchRow,
    Tournament,
    compare_agents,
    open_results,
    warn,
)


@dataclass(frozen=True, kw_only=True)
class MapChange:
    name: str
    old: MapFigures
    new: MapFigures
    command: str
    """Shows the match on this map in which NEW fell furthest behind OLD."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    old: str
    new: str
    comparison: Comparison
    maps: list[MapChange]
    """In order, from NEW's greatest loss to its greatest gain."""
    forfeits: list[MatchRow]


def compare(
    old: str, new: str, rules: dict[str, Any], out: Path | None, executor: Executor
) -> Outcome:
    agents = [AgentSpec.parse(text, rules["registry"]) for text in (old, new)]
    for agent in agents:
        if agent.problem:
            raise InputError(agent.problem, agent.source)
    tournament = Tournament(agents=agents, **rules)
    for warning in tournament.warnings:
        warn(warning)
    with TemporaryDirectory(prefix="caverna-compare-") as scratch:
        tournament.play(out or scratch, executor)
        with open_results(out or scratch) as results:
            entries = {entry.name: entry for entry in results.agents}
            before, after = (list(results.matches_of(entries[n])) for n in tournament.agent_names)
            old_figures, new_figures = MapFigures.by_map(before), MapFigures.by_map(after)
            maps = [
                MapChange(
                    name=name,
                    old=old_figures[name],
                    new=new_figures[name],
                    command=results.watch_command(row),
                )
                for name, row in _worst_by_map(before, after).items()
            ]
    return Outcome(
        old=tournament.agent_names[0],
        new=tournament.agent_names[1],
        comparison=compare_agents(old_figures, new_figures),
        maps=sorted(maps, key=lambda m: (m.new.score - m.old.score, m.new.won - m.old.won)),
        forfeits=[row for row in (*before, *after) if row.outcome == "forfeit"],
    )


def _worst_by_map(before: Sequence[MatchRow], after: Sequence[MatchRow]) -> dict[str, MatchRow]:
    """Both agents' matches come in the same order, so they pair up."""

    def gain(pair: tuple[MatchRow, MatchRow]) -> tuple[int, float]:
        old, new = pair
        return (new.outcome == "won") - (old.outcome == "won"), new.score - old.score

    worst: dict[str, MatchRow] = {}
    for _, row in sorted(zip(before, after, strict=True), key=gain):
        worst.setdefault(row.map, row)
    return worst
