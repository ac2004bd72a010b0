"""The JSON of a replay: version 1 for one seat, and version 2 for several."""

import json
from collections.abc import Sequence
from itertools import chain, groupby, repeat
from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct

from caverna.engine.match import Outcome, Result
from caverna.support.errors import InputError
from caverna.support.typed import Document

FORMAT = "caverna-replay"
ONE_SEAT, SEVERAL_SEATS = 1, 2
# A few bytes can stand for any number of turns, and each one takes time and memory to play.
_MOST_TURNS, _MOST_TURNS_FOR_EACH_CELL = 2_000_000, 10
# A few extra actions are not damage: `--verify` reports them as a difference.
_SPARE_ACTIONS = 10_000


class _Setup(TypedDict):
    game: str
    rules: int
    map: str
    format: str
    rows: list[str]
    settings: dict[str, Any]


class _Seat(Struct):
    outcome: Outcome
    score: int | float
    reason: str


class _End(_Seat):
    turns: int
    digest: str
    opponents: tuple[_Seat, ...] = ()


class _File(Struct):
    setup: _Setup
    agent: str
    seed: int
    actions: list[str | tuple[str, Annotated[int, Meta(ge=1)]]]
    end: _End
    opponents: tuple[str, ...] = ()


def read_fields(text: str, source: str, max_turns: int | None) -> dict[str, Any]:
    """The fields of a `Replay`, each checked."""
    file = _read_file(Document.from_json(text, source))
    end, seats = file.end, (file.end, *file.end.opponents)
    cells = sum(map(len, file.setup["rows"]))
    limit = max(_MOST_TURNS, _MOST_TURNS_FOR_EACH_CELL * cells, max_turns or 0)
    if end.turns > limit:
        cause = f"it claims {end.turns:,} turns, and a replay on this map may have {limit:,}."
        raise InputError(f"{cause} If you trust it, raise the limit with --max-turns.", source)
    runs = [(entry, 1) if isinstance(entry, str) else entry for entry in file.actions]
    total = sum(count for _, count in runs)
    if total > min(end.turns * len(seats), 2 * limit) + _SPARE_ACTIONS:
        cause = f"damaged replay: it holds {total:,} actions for a match of {end.turns:,} turns."
        raise InputError(cause, source)
    results = (
        Result(
            agent=agent,
            map=file.setup["map"],
            seed=file.seed,
            outcome=seat.outcome,
            turns=end.turns,
            score=seat.score,
            reason=seat.reason,
            game=file.setup["game"],
            player=player,
        )
        for player, (agent, seat) in enumerate(
            zip((file.agent, *file.opponents), seats, strict=True)
        )
    )
    return {
        "setup": file.setup,
        "actions": tuple(chain.from_iterable(repeat(*run) for run in runs)),
        "results": tuple(results),
        "digest": end.digest,
    }


def _read_file(document: Document) -> _File:
    data = document.data
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise document.error("not a replay.")
    if (version := data.get("version")) not in (ONE_SEAT, SEVERAL_SEATS):
        known = f"{ONE_SEAT} and {SEVERAL_SEATS}"
        cause = f"replay format {version!r} is unknown to this Caverna, which reads {known}."
        raise document.error(cause)
    try:
        file = document.read(_File)
    except InputError as error:
        raise document.error(f"damaged replay: {error.cause}") from None
    if len(file.opponents) != len(file.end.opponents):
        cause = "'opponents' and 'end' must have an entry for each further seat."
        raise document.error(f"damaged replay: {cause}")
    return file


def dump(
    setup: dict[str, Any], actions: Sequence[str], results: Sequence[Result], digest: str
) -> str:
    first, *others = results
    runs = ((action, len(list(run))) for action, run in groupby(actions))
    data = {
        "format": FORMAT,
        "version": SEVERAL_SEATS if others else ONE_SEAT,
        "setup": setup,
        "agent": first.agent,
        **({"opponents": [result.agent for result in others]} if others else {}),
        "player": 0,
        "seed": first.seed,
        "actions": [action if count == 1 else [action, count] for action, count in runs],
        "end": end_as_json(results, digest),
    }
    return json.dumps(data, separators=(",", ":")) + "\n"


def end_as_json(results: Sequence[Result], digest: str) -> dict[str, Any]:
    first, *others = results
    end = {name: getattr(first, name) for name in ("outcome", "turns", "score", "reason")}
    seats = [{name: getattr(each, name) for name in _Seat.__struct_fields__} for each in others]
    return end | {"digest": digest} | ({"opponents": seats} if seats else {})
