"""What the referee sends to a Python agent's process: pickles, each after its length.

They go one way only. Answers come back as JSON lines, since a pickle from an agent could run code.
"""

import pickle
from collections.abc import Iterator
from random import Random
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from caverna.engine.controller import Observation
from caverna.engine.game import Game, View
from caverna.engine.layout import Layout
from caverna.isolation.state_changes import apply_change, change_between
from caverna.maps.settings import resolve_settings

if TYPE_CHECKING:
    from caverna.agents.borrowing import Withheld

_VIEW, _CHANGE, _ENCODED = range(3)
_LENGTH_BYTES = 4


class Imports(NamedTuple):
    """The first message. It tells nothing of the match, so it can be sent ahead of time."""

    withheld: "Withheld | None" = None
    libraries: tuple[str, ...] = ()
    game: str = ""
    """The game's class as "module:name". With it, the plugins need not all be loaded."""


class Start(NamedTuple):
    """The second message. The turns follow."""

    source: str
    """A registered name, or the main file's path among the agent's files."""
    is_file: bool
    game: str
    setup: dict[str, Any] | None
    """None under fog."""
    player: int
    players: int
    agent_seed: int
    global_seed: int
    """Both seeds are hashes of the match's, which the agent's process is never sent."""


def to_frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(_LENGTH_BYTES) + data


def read_frames(stream: IO[bytes]) -> Iterator[Any]:
    while length := stream.read(_LENGTH_BYTES):
        yield pickle.loads(stream.read(int.from_bytes(length)))


class TurnWriter:
    """Sends each state as its difference from the last."""

    def __init__(self, game: Game[Any]) -> None:
        self._last: Any = None
        # A game with an encoding of its own may keep anything in its states.
        self._plain = type(game).encode is Game.encode and type(game).decode is Game.decode

    def frame(self, observation: Observation) -> bytes:
        turn, actions, state = observation.turn, observation.actions, observation.state
        if observation.game is None:
            view = observation.view
            return to_frame((turn, actions, _VIEW, (view.rows, view.position, dict(view.facts))))
        if self._plain:
            last, self._last = self._last, state
            try:
                return to_frame((turn, actions, _CHANGE, change_between(last, state)))
            except (pickle.PicklingError, AttributeError):  # a class that cannot be imported
                self._plain = False
        return to_frame((turn, actions, _ENCODED, observation.game.encode(state)))


def copy_game(kind: type[Game[Any]], setup: dict[str, Any]) -> Game[Any]:
    """As `rebuild_game`, but quicker: the map is not checked, so it must come from a live game."""
    map_format = next(each for each in kind.formats if each.extension == setup["format"])
    layout = Layout(name=setup["map"], format=map_format, rows=tuple(setup["rows"]), source="<map>")
    return kind(layout, resolve_settings(kind.options, setup["settings"]))


def read_turns(frames: Iterator[Any], start: Start, game: Any) -> Iterator[Observation]:
    rng = Random(start.agent_seed)
    state = view = None
    for turn, actions, form, data in frames:
        if form == _VIEW:
            view = View(rows=data[0], position=data[1], facts=data[2])
        else:
            state = apply_change(state, data) if form == _CHANGE else game.decode(data)
        yield Observation(
            turn=turn,
            actions=actions,
            rng=rng,
            game=game,
            state=state,
            view=view,
            player=start.player,
            players=start.players,
        )
