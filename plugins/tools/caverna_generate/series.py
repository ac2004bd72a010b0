"""The numbered maps that one seed gives, and saving them without overwriting any file."""

import os
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from caverna import CavernaError, InputError, Registry, derive_seed, parse_game, write_text
from caverna_generate.maker import MapMaker


class Series:
    """Map number n is the same however many are asked for."""

    def __init__(self, registry: Registry, game: str, *, seed: int, **request: Any) -> None:
        """`request` is as for `MapMaker`."""
        self._registry, self._game, self._seed = registry, game, seed
        self._maker = MapMaker(game, registry=registry, **request)

    def file_name(self, number: int) -> str:
        maker, extension = self._maker, self._registry.games[self._game].formats[0].extension
        words = self._style(number), maker.difficulty if maker.solvable else "unsolvable"
        return f"{'-'.join(filter(None, words))}-{self._seed}-{number:02}{extension}"

    def text(self, number: int) -> str:
        game, style = self._game, self._style(number)
        rng = Random(derive_seed(self._seed, "generate", game, style, number))
        warning = "" if self._maker.solvable else " It cannot be won."
        title = f"; {style.capitalize()} {number} of seed {self._seed}.{warning}"
        text = f"{title}\n{self._maker(rng, style)}"
        try:
            parse_game(text, game=game, registry=self._registry)
        except InputError as error:
            fault = f"{self.file_name(number)}{str(error).removeprefix(error.source)}"
            raise CavernaError(f"the {game} generator drew a faulty map. {fault}") from None
        return text

    def save(self, folder: Path, count: int) -> Iterator[Path]:
        """Yield each map's path once it is there. If a name is taken, nothing is written."""
        paths = {number: folder / self.file_name(number) for number in range(1, count + 1)}
        try:
            if os.path.exists(folder) and not os.path.isdir(folder):
                raise CavernaError(f"{folder}: this is a file, and --out needs a folder.")
            present = {n for n, path in paths.items() if os.path.lexists(path)}
            for number in sorted(present):
                if not _holds(paths[number], self.text(number)):
                    raise CavernaError(
                        f"{paths[number]}: a different file has this name, so nothing was "
                        "written. Choose another --out or --seed, or remove the file."
                    )
        except OSError as error:
            raise CavernaError(f"{error.filename}: cannot be read: {error.strerror}.") from None
        for number, path in paths.items():
            if number not in present:
                write_text(path, self.text(number))
            yield path

    def _style(self, number: int) -> str:
        """The styles take turns, and the seed says which goes first."""
        styles = self._maker.styles
        return styles[(self._seed + number) % len(styles)]


def _holds(path: Path, text: str) -> bool:
    """Line ends do not count, as version control may have changed them."""
    wanted = text.encode()
    if not os.path.isfile(path) or path.stat().st_size > 2 * len(wanted):
        return False
    return path.read_bytes().replace(b"\r\n", b"\n") == wanted
