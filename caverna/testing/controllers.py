"""The conformance check for a controller."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from caverna.agents.spec import AgentSpec, ProgramAgent
from caverna.engine.controller import RESIGN, Controller
from caverna.engine.game import Game
from caverna.engine.match import Match
from caverna.isolation.in_process import start_agent
from caverna.plugin.parts import Catalogue
from caverna.testing.verdict import blaming, require

_TURNS = 60
_SEED = 1


def games_of(agent: AgentSpec, catalogue: Catalogue[type[Game[Any]]]) -> list[str]:
    games, installed = _declared(agent)[0], catalogue.names
    require(
        not isinstance(games, str),
        f"`games` must be a tuple. Write games = ({games!r},) with the comma.",
    )
    for name in games:
        require(name in installed, f"`games` names {name!r}. Installed: {', '.join(installed)}.")
    return list(games) or [game.name for game in catalogue if game.players == 1]


def check_controller(agent: AgentSpec, game: Game[Any]) -> None:
    __tracebackhide__ = True
    place = f"on {game.layout.name} ({game.name})"
    with blaming(place):
        require(
            _actions(agent, game, fog=False) == _actions(agent, game, fog=False),
            "one seed gave two different matches. Take chance from `observation.rng`, bound work "
            "by a count and not by the clock, and keep nothing from one match to the next.",
        )
    _, needs_state = _declared(agent)
    if not needs_state:
        with blaming(f"{place} under fog (set `needs_state = True` if it reads game or state)"):
            _actions(agent, game, fog=True)


def _declared(agent: AgentSpec) -> tuple[tuple[str, ...], bool]:
    """Its `games` and `needs_state`. A program has no way to set them."""
    if isinstance(agent, ProgramAgent):
        return (), False
    with blaming("making the agent with no arguments"), _closing(agent.load()) as controller:
        return controller.games, controller.needs_state


def _actions(agent: AgentSpec, game: Game[Any], *, fog: bool) -> list[str]:
    """With a copy of the agent in each seat."""
    match = Match(game, seed=_SEED, max_turns=_TURNS, fog=fog)
    allowed = (*game.actions, RESIGN)
    with ExitStack() as running:
        seats = [
            running.enter_context(_closing(start_agent(agent, match, player)))
            for player in range(match.players)
        ]
        while match.result is None:
            with blaming(f"turn {match.turn}"):
                observation = match.observe()
                action = seats[observation.player].act(observation)
                require(
                    isinstance(action, str) and action in allowed,
                    f"`act` returned {action!r}. Return one of: {', '.join(allowed)}.",
                )
                for cell in observation.marked:
                    require(_is_cell(cell), f"`mark` was given {cell!r}. Give it (x, y) cells.")
            match.play(action)
    return match.actions


@contextmanager
def _closing(controller: Controller) -> Iterator[Controller]:
    """An exception in `close` does not lose the match, but the check still reports it."""
    with closing(controller):
        yield controller
    if error := getattr(controller, "close_error", None):
        raise error


def _is_cell(cell: object) -> bool:
    return isinstance(cell, tuple | list) and len(cell) == 2
