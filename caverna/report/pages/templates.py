"""What both kinds of page share: the template's surroundings, and the matches as data."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from caverna.report import figures
from caverna.report.pages.sampling import Side
from caverna.support.errors import printable

_MAX_REASON = 300


def fill(template: str, scripts: Sequence[str], **values: object) -> Iterator[str]:
    """One HTML file that needs nothing else. The `scripts` are joined into one module."""
    shared = ["matches.js", "board.js", "replay.js", "pane.js", "player.js"]
    script = "\n".join(map(_asset, [*shared, *scripts, "dialog.js"]))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        _environment()
        .get_template(template)
        .generate(script=Markup(script), script_digest=digest, fmt=figures, **values)
    )


def board_script() -> str:
    """JavaScript that draws tiles on a canvas, as the HTML report does.

    It defines `fitBoard`, `drawBoard` and `sampleOf`, each explained in a comment. They take a
    tile as `dataclasses.asdict` gives it.
    """
    return _asset("board.js")


def match_data(sides: Sequence[Side]) -> dict[str, Any]:
    """A list for each side, in the order of matches.js. A text that recurs is given once."""
    texts: dict[str, int] = {}

    def number(text: str | None) -> int:
        return texts.setdefault(text or "", len(texts))

    matches = [
        (
            *(id, row.player, row.repeat, row.turns, round(row.score, 1)),
            round(1000 * row.slowest, 2),
            *map(number, (row.agent, opponent, row.map, row.outcome, row.fault)),
            *map(number, (row.reason[:_MAX_REASON], note, verdict)),
        )
        for id, _, row, opponent, note, verdict in sides
    ]
    return {"matches": matches, "texts": list(texts)}


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["printable"] = printable
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


@cache
def _asset(name: str) -> str:
    return files("caverna.report.pages").joinpath("assets", name).read_text(encoding="utf-8")
