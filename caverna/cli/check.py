"""`caverna check`: are these maps valid?"""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from caverna.cli import params
from caverna.engine.game import Game
from caverna.game_loading import describe_game, load_game
from caverna.maps.sets import find_maps
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError, printable, warn

_BAD_INPUT = 2
_LONGEST_QUOTE = 80


@click.command("check")
@click.argument("maps", nargs=-1, required=True, shell_complete=params.complete_maps)
@params.game_options
@params.json_option
@click.pass_obj
def command(
    registry: Registry,
    maps: tuple[str, ...],
    game: str | None,
    config: Path | None,
    settings: dict[str, str],
    as_json: bool,
) -> None:
    """Check map files, folders or sets, and their settings."""
    load = partial(load_game, game=game, settings=settings, config=config, registry=registry)
    games = [registry.games[game]] if game else registry.games

    def verdicts(wanted: str) -> Iterator[dict[str, Any]]:
        try:
            files = find_maps(wanted, registry.map_sets, games=games)
        except CavernaError as error:
            files = []
            yield {"map": wanted, "valid": False, "error": str(error)}
        for file in files:
            name = file.name if file.map_set else str(file.path)
            try:
                yield {"map": name, "valid": True, **_facts(load(file))}
            except CavernaError as error:
                yield {"map": name, "valid": False, "error": str(error)}

    found = [verdict for wanted in maps for verdict in verdicts(wanted)]
    if as_json:
        click.echo(json.dumps(found))
    else:
        for verdict in found:
            _print(verdict)
    if not all(verdict["valid"] for verdict in found):
        raise click.exceptions.Exit(_BAD_INPUT)


def _facts(game: Game[Any]) -> dict[str, Any]:
    layout = game.layout
    counts: Counter[str] = Counter()
    for mark, meaning in layout.format.marks.items():
        if meaning not in ("wall", "start"):
            counts[meaning] += sum(row.count(mark) for row in layout.rows)
    return {
        "game": game.name,
        "width": layout.width,
        "height": layout.height,
        "counts": counts,
        "settings": describe_game(game)["settings"],
        "skipped": [{"line": number, "text": text} for number, text in layout.skipped],
        "warnings": list(layout.warnings),
    }


def _print(verdict: dict[str, Any]) -> None:
    if not verdict["valid"]:
        click.echo(f"error: {printable(verdict['error'])}", err=True)
        return
    counts = "".join(f", {count} {meaning}" for meaning, count in verdict["counts"].items())
    size = f"{verdict['width']}x{verdict['height']}"
    click.echo(printable(f"{verdict['map']}: ok, {verdict['game']} {size}{counts}"))
    for skipped in verdict["skipped"]:
        quote = printable(skipped["text"][:_LONGEST_QUOTE])
        click.echo(f"  skipped line {skipped['line']}: {quote}")
    for warning in verdict["warnings"]:
        warn(warning)
