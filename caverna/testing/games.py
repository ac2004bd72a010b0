"""The conformance check for a game."""

import json
import math
import random
import string
import warnings
from typing import Any, cast

from caverna.engine.game import Game, Step
from caverna.engine.keys import RESERVED_KEYS
from caverna.engine.match import Match
from caverna.plugin.registry import Registry
from caverna.replays.replay import Replay
from caverna.testing.seats import check_movers, check_pickling, check_seats
from caverna.testing.tile_checks import check_scene, check_tiles
from caverna.testing.verdict import Nonconforming, blaming, require

_SEEDS = 3
_TURNS = 150
_MOST_CHANCES = 1000


class _StableChance:
    """Only `random()` gives the same numbers in every version of Python."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed).random

    def __getattr__(self, name: str) -> Any:
        raise Nonconforming(f"the game used rng.{name}. Draw only through rng.random().")


def _stable_chance(seed: int) -> random.Random:
    return cast(random.Random, _StableChance(seed))


def check_game(game: Game[Any], registry: Registry) -> None:
    __tracebackhide__ = True
    with blaming(game.name):
        check_tiles(game.tiles)
        _check_declarations(game)
        _check_deal(game)
        check_seats(game)
    for seed in range(_SEEDS):
        with blaming(f"{game.name} on {game.layout.name}, seed {seed}"):
            match = _play_at_random(game, seed)
            replay = Replay.parse(Replay.of(match).dump(), source="replay")
            require(
                not replay.differences(replay.simulate(replay.game(registry))),
                "the same seed and actions gave another match on a fresh game. "
                "Keep all that changes in the state, and nothing in the game object.",
            )
    with blaming(game.name):
        check_pickling(game, match.state)


def _check_declarations(game: Game[Any]) -> None:
    keys = game.keys
    chorded = keys.chord.keys.values() if keys.chord else ()
    for action in (*keys.keys.values(), *chorded, *filter(None, [keys.idle])):
        require(action in game.actions, f"`keys` leads to {action!r}, which is not in `actions`.")
    # A game's own key wins, so the game still works. Its players only lose what the key did.
    reserved = dict(RESERVED_KEYS)
    if game.targets(game.start()):
        reserved |= dict.fromkeys(string.digits, "the navigator")
    for key in sorted(reserved.keys() & {*keys.keys, keys.chord.hold if keys.chord else ""}):
        loss = f"Players of this game lose that key's usual meaning ({reserved[key]})."
        warnings.warn(f"{game.name}: `keys` uses the reserved key {key!r}. {loss}", stacklevel=1)
    for option in game.options:
        with blaming(f"the option {option.name}"):
            again = option.parse(option.show(option.default))
            require(again == option.default, "`parse` must read back what `show` writes.")


def _check_deal(game: Game[Any]) -> None:
    require(
        game.deal(_stable_chance(0)) == game.deal(_stable_chance(0)),
        "the same chance gave two different starts. `deal` must draw only from its `rng`.",
    )


def _play_at_random(game: Game[Any], seed: int) -> Match[Any]:
    match, chooser = Match(game, seed=seed, max_turns=_TURNS), random.Random(seed)
    seats = [game.for_player(player) for player in range(match.players)]
    while True:
        with blaming(f"turn {match.turn}"):
            state = match.state
            _check_state(game, state)
            for seat in seats:
                _check_seat(seat, state, match.players)
                _check_picture(seat, state)
            if match.players > 1:
                check_scene(game.scene(state), game.tiles)
            if match.result is not None:
                return match
            check_movers(game, match.waiting_for)
            # Mostly useful actions, to get somewhere; but a wasted turn must work too.
            actions = {
                player: chooser.choice(game.actions + 3 * match.observe(player).actions)
                for player in match.waiting_for
            }
            step = _check_step(game, state, actions, seed)
            if match.players > 1:
                for seat in seats:
                    same = seat.step_all(state, actions, _stable_chance(seed)).state == step.state
                    require(same, "`step_all` must give the same state from every seat.")
            if len(actions) == 1:
                _check_chances(game, state, actions[match.waiting_for[0]], step)
            for action in actions.values():
                match.play(action)


def _check_state(game: Game[Any], state: Any) -> None:
    try:
        hash(state)
    except TypeError as error:
        fix = "Use a NamedTuple or a frozen dataclass, of tuples and frozensets."
        raise Nonconforming(f"the state is not hashable ({error}). {fix}") from None
    again = game.decode(json.loads(json.dumps(game.encode(state))))
    require(
        again == state,
        f"after a JSON round trip, {state!r} became {again!r}. "
        "Annotate each field of the state with its exact type, or override encode and decode.",
    )


def _check_seat(game: Game[Any], state: Any, players: int) -> None:
    require(
        game.outcome(state) in ("won", "lost", None, "drawn" if players > 1 else None),
        '`outcome` is "won", "lost" or None, or in a game with seats "drawn".',
    )
    require(isinstance(game.score(state, 0), int | float), "`score` must return a number.")
    useful = game.useful_actions(state)
    require(
        isinstance(useful, tuple) and set(useful) <= set(game.actions),
        f"`useful_actions` gave {useful!r}. Return a tuple of the game's `actions`.",
    )


def _check_picture(game: Game[Any], state: Any) -> None:
    check_scene(game.scene(state), game.tiles)
    if type(game).scene_in_fog is not Game.scene_in_fog:
        check_scene(game.scene_in_fog(state), game.tiles)
    start, view = game.start(), game.view(state)
    x, y = view.position
    require(
        0 <= y < len(view.rows) and 0 <= x < len(view.rows[y]),
        "the player is outside the view. Check `position`, and the scene's `origin`.",
    )
    require(
        view.facts.keys() == game.view(start).facts.keys(),
        "the view's `facts` must have the same names every turn.",
    )
    require(
        [each.name for each in game.targets(state)] == [each.name for each in game.targets(start)],
        "`targets` must give the same kinds in the same order every turn, empty ones included.",
    )


def _check_step(game: Game[Any], state: Any, actions: dict[int, str], seed: int) -> Step[Any]:
    before, global_chance = game.encode(state), random.getstate()
    first, second = (game.step_all(state, actions, _stable_chance(seed)) for _ in range(2))
    require(isinstance(first, Step), "`step` must return Step(state=...).")
    require(game.encode(state) == before, "`step` changed the state it was given. Make a new one.")
    require(random.getstate() == global_chance, "`step` used the `random` module. Use its `rng`.")
    require(
        first.state == second.state,
        f"the same state, chance and action ({' '.join(actions.values())}) gave two different "
        "states. `step` must not read a clock or change the game object.",
    )
    for frame in (*game.opening(state), *game.animation(state, first)):
        check_scene(frame.scene, game.tiles)
    return first


def _check_chances(game: Game[Any], state: Any, action: str, step: Step[Any]) -> None:
    # If a subclass overrides only `step`, the `chances` that it inherits need not match it.
    author = next(kind for kind in type(game).__mro__ if {"step", "chances"} & vars(kind).keys())
    if author is Game or "chances" not in vars(author):
        return
    chances = game.chances(state, action)
    if len(chances) > _MOST_CHANCES:
        return
    shares, states = [share for share, _ in chances], [each.state for _, each in chances]
    require(
        math.isclose(sum(shares), 1) and min(shares) > 0,
        f"the probabilities in `chances` add up to {sum(shares):g}. Make each above 0, and all 1.",
    )
    require(step.state in states, f"`step` gave a state for {action} that `chances` leaves out.")
