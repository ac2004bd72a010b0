"""What every format says beside the standings: what was played, and what cannot be told."""

from collections import defaultdict

from caverna.report.statistics.intervals import MAPS_FOR_SCORES
from caverna.report.statistics.permutation_test import MANY_MAPS, trials_needed
from caverna.report.statistics.ratings import MAPS_FOR_RATINGS
from caverna.report.statistics.standings import Standing, Standings
from caverna.support.errors import counted, listed
from caverna.tournament.store.metadata import NO_SANDBOX
from caverna.tournament.store.results import Results


def progress(results: Results) -> str:
    matches = counted(results.scheduled, "match")
    return matches if results.finished else f"UNFINISHED: {results.played:,} of {matches}"


def summary(results: Results) -> str:
    rules = results.rules
    return ", ".join(
        [
            rules.game + " under fog" * rules.fog,
            counted(len(results.agents), "agent"),
            counted(len(results.maps), "map"),
            progress(results),
            _sandbox(results.sandboxes),
            *[f"seed {rules.seed}"] * (results.selected is None),
        ]
    )


def ranking(results: Results) -> str:
    first = "rating" if results.players > 1 else "wins"
    return f"Ranked by {first}, then score, then fewest forfeits."


def shown(results: Results, table: Standings) -> list[Standing]:
    """All lines, or that of the agent which was asked for."""
    agent = results.selected
    return [line for line in table.lines if agent is None or line.agent == agent.name]


def cautions(results: Results, table: Standings) -> list[str]:
    """What a reader must know before trusting the order at all."""
    sentences = [] if results.finished else [f"This run is unfinished: {_counted(results, table)}"]
    groups = defaultdict(list)
    for line in table.lines:
        if line.group:
            groups[line.group].append(line.agent)
    if len(groups) > 1:
        members = "; ".join(f"{number}: {listed(groups[number], 20)}" for number in sorted(groups))
        sentences.append(
            f"{len(groups)} groups never met, and ratings compare only within one. {members}."
        )
    return sentences


def limits(results: Results, table: Standings) -> list[str]:
    """What cannot be told from so few maps or matches."""
    sentences = []
    if table.pairs and table.trials < (needed := trials_needed(table.pairs)):
        what = "maps times --seeds" if table.maps < MANY_MAPS else "the number of maps"
        sentences.append(f"Too few matches to tell two agents apart: {what} must reach {needed}.")
    elif table.pairs and table.maps < MANY_MAPS:
        sentences.append(f"With under {MANY_MAPS} maps, clear leads hold for these maps only.")
    if table.maps == 1 and any(line.rating_interval for line in table.lines):
        sentences.append("The ratings and their intervals hold for this one map only.")
    elif results.players > 1 and table.maps < MAPS_FOR_RATINGS:
        sentences.append(
            f"Too few maps for an interval of a rating: that needs {MAPS_FOR_RATINGS}."
        )
    if table.maps < MAPS_FOR_SCORES:
        sentences.append(
            f"Too few maps for an interval of the score: that needs {MAPS_FOR_SCORES}."
        )
    return sentences


def _sandbox(used: list[str]) -> str:
    names = " and ".join(name for name in used if name != NO_SANDBOX)
    return f"{'only partly ' * (NO_SANDBOX in used)}sandboxed by {names}" if names else "no sandbox"


def _counted(results: Results, table: Standings) -> str:
    if not table.maps:
        return "no match has been played by every agent, so none is ranked."
    if not results.complete_rounds():
        return "no map is complete, so the ratings take every match so far."
    counting = sum(line.matches for line in table.lines) // results.players
    return (
        "only the maps and seeds that all have played count, "
        f"which is {counting:,} of the {results.played:,} matches so far."
    )
