"""A game's generator together with a checked choice of size, style and difficulty."""

from numbers import Integral
from random import Random

from caverna import Catalogue, CavernaError, Registry
from caverna_generate.dice import Dice
from caverna_generate.generator import MapGenerator, MapRequest


class MapMaker:
    """A function from a `random.Random` to a new map's text, as an environment's `maps` takes.

    The arguments are the options of `caverna generate`. `size` is (width, height).
    """

    def __init__(
        self,
        game: str,
        *,
        size: tuple[int, int] | None = None,
        style: str | None = None,
        difficulty: str | None = None,
        solvable: bool = True,
        registry: Registry | None = None,
    ) -> None:
        registry = registry or Registry()
        largest = registry.games[game].formats[0].max_side
        generators: Catalogue[type[MapGenerator]] = registry.collect(
            "caverna_map_generators", "map generator for", MapGenerator
        )
        generator = self._generator = generators[game]()
        self._width, self._height = _checked_size(generator, size, largest)
        _check_choice(game, "style", style, generator.styles)
        _check_choice(game, "difficulty", difficulty, generator.difficulties)
        if not solvable and not generator.draws_unsolvable:
            raise CavernaError(f"the {game} generator draws no unsolvable maps.")
        if not solvable and difficulty:
            raise CavernaError("a map that cannot be won has no difficulty. Leave one of them out.")
        self.styles = generator.styles if style is None else (style,)
        """Those that it chooses from."""
        self.difficulty = difficulty
        self.solvable = solvable

    def __call__(self, rng: Random, style: str | None = None) -> str:
        request = MapRequest(
            style=style or Dice(rng).pick(self.styles),
            width=self._width,
            height=self._height,
            solvable=self.solvable,
            difficulty=self.difficulty,
            rng=rng,
        )
        return "".join(f"{row.rstrip()}\n" for row in self._generator.draw(request))


def _checked_size(generator: MapGenerator, size: object, largest: int) -> tuple[int, int]:
    match generator.default_size if size is None else size:
        case (Integral() as across, Integral() as down):
            width, height = int(across), int(down)
        case _:
            raise CavernaError(f"size is {size!r}, but must be a width and a height.")
    narrowest, lowest = generator.smallest
    if not (narrowest <= width <= largest and lowest <= height <= largest):
        raise CavernaError(
            f"size {width}x{height} is out of range: {generator.name} maps are generated "
            f"from {narrowest}x{lowest} to {largest}x{largest}."
        )
    return width, height


def _check_choice(game: str, noun: str, choice: str | None, choices: tuple[str, ...]) -> None:
    if choice is not None and choice not in choices:
        advice = f"Choose from: {', '.join(choices)}." if choices else "Leave it out."
        raise CavernaError(f"{game} has no {noun} '{choice}'. {advice}")
