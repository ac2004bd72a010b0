"""`--record`: a replay that is written however the match ends."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from caverna.errors import InputError
from caverna.match import Match
from caverna.replay import FORMAT, Replay

record_option = click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a replay.",
)


@contextmanager
def recording(path: Path | None, latest: Callable[[], Match[Any] | None]) -> Iterator[None]:
    """On the way out, write the match that `latest` then gives."""
    if path is not None:
        _check_writable(path)
    try:
        yield
    finally:
        match = latest()
        if path is not None and match is not None and (match.result or match.actions):
            (Replay.of(match) if match.result else Replay.of_interrupted(match)).write(path)


def _check_writable(path: Path) -> None:
    """Find out before the match, not after it."""
    nearest = next(place for place in (path, *path.resolve().parents) if place.exists())
    if not os.access(nearest, os.W_OK) or (nearest is not path and not nearest.is_dir()):
        raise InputError("cannot be written, so the replay would be lost.", str(path))
    if path.is_file():
        with path.open("rb") as file:
            beginning = file.read(100)
        if beginning and FORMAT.encode() not in beginning:
            raise InputError("this file is not a replay, and --record would replace it.", str(path))
