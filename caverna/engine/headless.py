"""Plays a match to its end with agents in this process."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from caverna.engine.controller import Forfeit, Observation
from caverna.engine.match import Match, Outcome, Result, ending_for
from caverna.support.errors import describe
from caverna.support.seeds import global_seed


def seed_global_random(seed: int) -> None:
    """For agents that use the `random` module and not their `rng`."""
    random.seed(global_seed(seed))


def play_out(
    match: Match[Any],
    act: Callable[[Observation], object],
    *,
    opponents: Sequence[Callable[[Observation], object]] = (),
    on_error: Callable[[BaseException], None] | None = None,
) -> Result:
    """Play to the end, and return seat 0's result.

    `act` answers for seat 0 and `opponents` for the rest; without them it answers for every seat.
    Their exceptions pass on, unless `on_error` takes them: then that seat forfeits. Seats that
    move at once are all asked, so if two fail in one turn, neither wins.
    """
    acts = (act, *opponents) if opponents else (act,) * match.players
    if len(acts) != match.players:
        raise ValueError(f"{len(acts)} agents for {match.players} seats")
    game = match.game
    endings: dict[int, tuple[Outcome, str]] = {}
    while match.result is None:
        for player in match.waiting_for:
            observation = match.observe(player)
            try:
                answer = acts[player](observation)
            except Forfeit as forfeit:
                endings[player] = "forfeit", str(forfeit)
            except (Exception, SystemExit) as error:
                if on_error is None:
                    raise
                on_error(error)
                endings[player] = "forfeit", describe(error)
            else:
                if not isinstance(answer, str) or answer not in game.actions:
                    endings[player] = ending_for(answer, game, observation.said)
                elif not endings:
                    match.play(answer)
        if endings:
            match.withdraw(endings)
    return match.result
