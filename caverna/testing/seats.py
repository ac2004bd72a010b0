"""The parts of a game's conformance check that are about its seats and its copies."""

import io
import pickle
import warnings
from typing import Any

from caverna.engine.game import Game
from caverna.support.errors import describe
from caverna.testing.verdict import require


def check_seats(game: Game[Any]) -> None:
    if type(game).for_player is Game.for_player:
        return
    require(game.players > 1, "it overrides `for_player`, so set `players` to 2 or more.")
    seats = [game.for_player(player) for player in range(game.players)]
    require(
        all(isinstance(seat, Game) for seat in seats),
        "`for_player` must return a game: a copy of this one, or another instance of `Game`.",
    )
    require(
        len(set(map(id, seats))) == len(seats),
        "`for_player` gave two seats the same object. Return a `copy.copy(self)` for each.",
    )
    require(
        seats[0].for_player(1) is not seats[0],
        "a seat's own `for_player` must give the other seats, so that an agent can look ahead.",
    )


def check_movers(game: Game[Any], movers: tuple[int, ...]) -> None:
    seats = range(game.players)
    require(
        movers and movers == tuple(player for player in seats if player in movers),
        f"`movers` gave {movers!r}. Until every seat has an `outcome`, return a tuple of one or "
        f"more seats from 0 to {seats[-1]}, each once.",
    )
    require(
        len(movers) == 1 or type(game).step_all is not Game.step_all,
        "several seats move at once, so override `step_all`.",
    )


def check_pickling(game: Game[Any], state: Any) -> None:
    """An agent may send its game and a state to a process pool."""
    for player in range(game.players):
        fault = _pickling_fault(game.for_player(player), state)
        # With one seat only process pools are lost, so that is no reason to fail the game.
        if fault and game.players == 1:
            warnings.warn(f"{game.name}: {fault}", stacklevel=1)
        else:
            require(not fault, f"seat {player}: {fault}")


def _pickling_fault(seat: Game[Any], state: Any) -> str:
    try:
        twin, twins_state = _through_pickle((seat, state))
    except Exception as error:
        return (
            f"the game cannot be pickled ({describe(error)}), so no agent can send it to a process "
            "pool. Keep lambdas and `lru_cache` wrappers off the game object, or add `__reduce__`."
        )

    def seen(game: Game[Any], state: Any) -> tuple[object, ...]:
        return state, game.view(state), game.outcome(state), game.score(state, 0)

    if seen(twin, twins_state) != seen(seat, state):
        return "a pickled copy has another state, view, outcome or score. Does it keep its seat?"
    return ""


def _through_pickle(value: Any) -> Any:
    """Pickle and unpickle a value, but not its classes: a class in a test cannot be imported."""
    classes: list[type] = []

    class Writer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            if not isinstance(part, type):
                return None
            classes.append(part)
            return len(classes) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, index: int) -> type:
            return classes[index]

    file = io.BytesIO()
    Writer(file).dump(value)
    return Reader(io.BytesIO(file.getvalue())).load()
