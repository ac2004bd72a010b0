"""The numbered maps that one seed gives, and saving them without harm to what is there."""

import os
from collections.abc import Iterator
from pathlib import Path
from random import Random

from caverna import (
    Catalogue,
    CavernaError,
    InputError,
    Registry,
    derive_seed,
    parse_game,
    write_text,
)
from caverna_generate.generator import MapGenerator, MapRequest


class Series:
    """Map number n is the same however many are asked for."""

    def __init__(
        self,
        registry: Registry,
        game: str,
        *,
        seed: int,
        size: tuple[int, int] | None = None,
        style: str | None = None,
        solvable: bool = True,
    ) -> None:
        self._registry, self._seed, self._solvable = registry, seed, solvable
        self._format = registry.games[game].formats[0]
        generators: Catalogue[type[MapGenerator]] = registry.collect(
            "caverna_map_generators", "map generator for", MapGenerator
        )
        self._generator = generators[game]()
        self._width, self._height = size or self._generator.default_size
        self._styles = self._generator.styles if style is None else (style,)
        self._check()

    def file_name(self, number: int) -> str:
        kind = "" if self._solvable else "-unsolvable"
        return f"{self._style(number)}{kind}-{self._seed}-{number:02}{self._format.extension}"

    def text(self, number: int) -> str:
        game, style = self._generator.name, self._style(number)
        rng = Random(derive_seed(self._seed, "generate", game, style, number))
        request = MapRequest(
            style=style, width=self._width, height=self._height, solvable=self._solvable, rng=rng
        )
        warning = "" if self._solvable else " It cannot be won."
        title = f"; {style.capitalize()} {number} of seed {self._seed}.{warning}"
        text = "".join(f"{row.rstrip()}\n" for row in (title, *self._generator.draw(request)))
        try:
            parse_game(text, game=game, registry=self._registry)
        except InputError as error:
            fault = f"{self.file_name(number)}{str(error).removeprefix(error.source)}"
            raise CavernaError(f"the {game} generator drew a faulty map. {fault}") from None
        return text

    def save(self, folder: Path, count: int) -> Iterator[Path]:
        """Yield each map's path once it is there. A clash is found before anything is written."""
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
        return self._styles[(self._seed + number) % len(self._styles)]

    def _check(self) -> None:
        generator, side = self._generator, self._format.max_side
        game, (narrowest, lowest) = generator.name, generator.smallest
        for style in self._styles:
            if style not in generator.styles:
                styles = ", ".join(generator.styles)
                raise CavernaError(f"{game} has no style '{style}'. Its styles: {styles}.")
        if not (narrowest <= self._width <= side and lowest <= self._height <= side):
            raise CavernaError(
                f"--size {self._width}x{self._height} is out of range: "
                f"{game} maps are generated from {narrowest}x{lowest} to {side}x{side}."
            )
        if not self._solvable and not generator.draws_unsolvable:
            raise CavernaError(f"the {game} generator draws no unsolvable maps.")


def _holds(path: Path, text: str) -> bool:
    """Line ends do not count, as version control may have changed them."""
    wanted = text.encode()
    if not os.path.isfile(path) or path.stat().st_size > 2 * len(wanted):
        return False
    return path.read_bytes().replace(b"\r\n", b"\n") == wanted
