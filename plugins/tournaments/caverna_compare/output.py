"""A comparison in words, or as JSON."""

import json
from collections.abc import Iterator

from caverna import MapFigures, printable
from caverna_compare.comparing import Outcome

_MAPS_SHOWN = 5
_VERDICTS = {
    "better": "{new} is better than {old}.",
    "worse": "{new} is worse than {old}.",
    "unclear": "It is unclear whether {new} is better than {old}.",
}


def as_json_text(outcome: Outcome) -> str:
    maps = [
        {
            "map": each.name,
            "old": each.old.score,
            "new": each.new.score,
            "old_win_rate": each.old.won,
            "new_win_rate": each.new.won,
            "command": each.command,
        }
        for each in outcome.maps
    ]
    return json.dumps(
        vars(outcome.comparison) | {"old": outcome.old, "new": outcome.new, "maps": maps}
    )


def in_words(outcome: Outcome) -> Iterator[str]:
    return map(printable, _lines(outcome))


def _lines(outcome: Outcome) -> Iterator[str]:
    yield _VERDICTS[outcome.comparison.verdict].format(old=outcome.old, new=outcome.new)
    yield from outcome.comparison.sentences()
    for agent in (outcome.old, outcome.new):
        if rows := [row for row in outcome.forfeits if row.agent == agent]:
            yield f"Forfeits of {agent}: {len(rows)}. On {rows[0].map}: {rows[0].reason}"
    lost = [m for m in outcome.maps if m.new.score < m.old.score or m.new.won < m.old.won]
    if lost:
        yield ""
        yield f"Where {outcome.new} lost most:"
    for each in lost[:_MAPS_SHOWN]:
        yield f"  {each.name}: from {_figures(each.old)} to {_figures(each.new)}"
        yield f"    {each.command}"


def _figures(figures: MapFigures) -> str:
    return f"{figures.score:,.1f} points ({figures.won:.0%} won)"
