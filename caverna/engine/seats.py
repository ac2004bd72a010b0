"""How many seats a game has, who sits in them, and the seed of each."""

from collections.abc import Sequence
from typing import Any

from caverna.engine.game import Game
from caverna.support.errors import CavernaError, counted
from caverna.support.seeds import derive_seed


def seat_count(game: Game[Any] | type[Game[Any]]) -> int:
    """How many agents play a game or a game class: the same as its `players`."""
    return game.players


def check_opponents(game: Game[Any] | type[Game[Any]], opponents: Sequence[object]) -> None:
    """Refuse more opponents than the game has seats for."""
    room = game.players - 1
    if len(opponents) <= room:
        return
    if not room:
        raise CavernaError(f"{game.name} is played by one agent, so it takes no opponent.")
    takes = counted(room, "opponent")
    raise CavernaError(f"{game.name} takes {takes}, and {len(opponents)} were named.")


def seat_seed(match_seed: int, player: int) -> int:
    """The seed from which a seat's random numbers are made. The agent must not learn it."""
    return derive_seed(match_seed, "seat", player) if player else match_seed
