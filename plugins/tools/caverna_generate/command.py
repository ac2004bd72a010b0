"""`caverna generate`."""

import os
import re
from pathlib import Path

import click

from caverna import Registry, printable

_MOST_MAPS = 100_000


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if found := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text):
        return int(found[1]), int(found[2])
    raise click.BadParameter(f"'{printable(text)}' is not WIDTHxHEIGHT, such as 31x15.")


def _games(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return [name for name in context.obj.games.names if name.startswith(typed)]


@click.command("generate")
@click.argument("game", shell_complete=_games)
@click.option("--seed", type=int, help="Fixes the maps.  [default: a fresh one]")
@click.option("--size", metavar="WxH", callback=_size, help="In cells.  [default: by game]")
@click.option("--count", type=click.IntRange(1, _MOST_MAPS), default=1, help="How many maps.")
@click.option(
    "--style",
    metavar="NAME",
    help="For caves: maze, cavern or rooms.  [default: each of the game's styles in turn]",
)
@click.option(
    "--difficulty",
    metavar="NAME",
    help="For caves: no-kills, one-kill, easy, medium or hard.  [default: a few spare arrows]",
)
@click.option("--unsolvable", is_flag=True, help="Draw maps that provably cannot be won.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Save the maps there.  [default: print them]",
)
@click.pass_obj
def command(
    registry: Registry,
    game: str,
    seed: int | None,
    size: tuple[int, int] | None,
    count: int,
    style: str | None,
    difficulty: str | None,
    unsolvable: bool,
    out: Path | None,
) -> None:
    """Draw new maps for a game from a seed."""
    from caverna_generate.series import Series

    if seed is None:
        seed = int.from_bytes(os.urandom(3))
    series = Series(
        registry,
        game,
        seed=seed,
        size=size,
        style=style,
        difficulty=difficulty,
        solvable=not unsolvable,
    )
    click.echo(f"seed {seed}", err=True)
    if out is None:
        for number in range(1, count + 1):
            click.echo(series.text(number), nl=number < count)
    else:
        for path in series.save(out, count):
            click.echo(printable(str(path)))
