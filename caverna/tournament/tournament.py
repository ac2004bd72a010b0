"""A tournament as programs see it: checked when it is made, and then played into a folder."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from caverna.agents.packing import pack
from caverna.agents.spec import AgentSpec, RegisteredAgent
from caverna.engine.game import Game
from caverna.game_loading import describe_game, load_game
from caverna.isolation.limits import Limits
from caverna.isolation.sandbox import SandboxSpec, check_sandbox
from caverna.maps.sets import MapFile, find_maps
from caverna.plugin.executor import Executor
from caverna.plugin.registry import Registry
from caverna.support.errors import CavernaError
from caverna.support.seeds import is_secret
from caverna.tournament.entrants import enter
from caverna.tournament.line_up import LineUp, enrol
from caverna.tournament.maps import load_maps
from caverna.tournament.progress import tell
from caverna.tournament.schedule import play_unplayed
from caverna.tournament.store.metadata import Rules
from caverna.tournament.store.writer import open_store

_MOST_SEEDS = 1_000_000


class Tournament:
    """Every agent on every map, `seeds` times; in a game for two, in pairs from both sides.

    The arguments are the options of `caverna tournament`, but there is a sandbox only if you give
    one. Making one reads the maps and the agents' files, raises `CavernaError` on any fault, and
    plays nothing.
    """

    def __init__(
        self,
        *,
        agents: Sequence[AgentSpec],
        maps: Sequence[str | Path | MapFile],
        opponents: Sequence[AgentSpec] = (),
        pairings: int | None = None,
        seeds: int = 1,
        seed: int | None = None,
        game: str | None = None,
        settings: Mapping[str, object] | None = None,
        config: Path | None = None,
        fog: bool = False,
        max_turns: int | None = None,
        limits: Limits | None = None,
        sandbox: SandboxSpec | None = None,
        registry: Registry | None = None,
    ) -> None:
        _check_numbers(len(agents), len(maps), seeds, pairings, max_turns)
        registry = registry or Registry()
        self.warnings: list[str] = []
        """Things that look wrong, but do not stop the tournament. Nothing prints them."""
        load = partial(load_game, game=game, settings=settings, config=config, registry=registry)
        games = [registry.games[game]] if game else registry.games
        find = partial(find_maps, sets=registry.map_sets, games=games)
        loaded = load_maps(maps, find, load, self.warnings.append)
        self.game: Game[Any] = loaded.game
        """On one of the maps. Its kind and settings are those of all."""
        _check_seats(self.game, len(agents), len(opponents), pairings)
        for spec in (*agents, *opponents):
            spec.check(self.game.name, fog=fog)
        # Their files are read now, so that an edit during the run cannot mix two versions.
        packed = pack([*agents, *opponents], registry, loaded.files, sandboxed=bool(sandbox))
        entrants = enter(packed[: len(agents)], packed[len(agents) :])
        self.agent_names = [entrant.name for entrant in entrants[: len(agents)]]
        """What the results call the `agents`: their own names, unless two have the same."""
        self.opponent_names = [entrant.name for entrant in entrants[len(agents) :]]
        """The same for the `opponents`."""
        if sandbox:
            sandbox = check_sandbox(sandbox)
            untrusted = not all(isinstance(spec, RegisteredAgent) for spec in (*agents, *opponents))
            if untrusted and seed is not None and not is_secret(seed):
                self.warnings.append(f"an agent can guess seed {seed}. Give none for a secret one.")
        rules = Rules(
            game=self.game.name,
            rules_version=self.game.rules_version,
            settings=describe_game(self.game)["settings"],
            seed=seed or 0,
            fog=fog,
            max_turns=max_turns,
            limits=limits or Limits(),
            players=self.game.players,
            sandbox=sandbox.name if sandbox else None,
        )
        self._line_up = LineUp(
            game=self.game,
            rules=rules,
            seed_given=seed is not None,
            settings_given={name.lower() for name in settings or ()},
            entrants=entrants,
            maps=loaded.maps,
            repeats=seeds,
            pairings=pairings,
            sandbox=sandbox,
        )
        self._private = [*loaded.files, *(each.spec.path for each in entrants if each.spec.path)]

    def play(self, folder: str | Path, executor: Executor, *, quiet: bool = False) -> int:
        """Play the matches that the folder lacks, and return how many that were.

        An agent is known by its name and its files' content, so only one that has changed plays
        again. A folder played by other rules is refused. `quiet` keeps standard error silent.
        """
        return play_tournaments({Path(folder): self}, executor, quiet=quiet)


def play_tournaments(
    tournaments: Mapping[Path, Tournament], executor: Executor, *, quiet: bool = False
) -> int:
    """`Tournament.play` for several, by folder, in one run of the executor.

    Nothing changes until every folder is checked. A sandbox hides the files of them all.
    """
    private = [*tournaments, *(path for each in tournaments.values() for path in each._private)]
    schedules, notes = [], list[str]()
    with ExitStack() as stack:
        for folder, tournament in tournaments.items():
            line_up = tournament._line_up
            if line_up.sandbox:
                line_up = replace(line_up, sandbox=line_up.sandbox.hiding(private))
            store = stack.enter_context(open_store(Path(folder)))
            place = f"{Path(folder).name}: " if len(tournaments) > 1 else ""
            schedules.append(enrol(line_up, store, notes.append, place))
        for schedule in schedules:
            schedule.store.begin()
        for note in [] if quiet else notes:
            tell(note)
        return play_unplayed(schedules, executor, quiet=quiet)


def _check_numbers(
    agents: int, maps: int, seeds: int, pairings: int | None, max_turns: int | None
) -> None:
    if not agents or not maps:
        raise CavernaError("a tournament needs an agent and a map.")
    if not 1 <= seeds <= _MOST_SEEDS:
        raise CavernaError(f"seeds is {seeds}, but must be from 1 to {_MOST_SEEDS:,}.")
    for name, value in (("pairings", pairings), ("max_turns", max_turns)):
        if value is not None and value < 1:
            raise CavernaError(f"{name} is {value}, but must be at least 1.")


def _check_seats(game: Game[Any], agents: int, opponents: int, pairings: int | None) -> None:
    seats = game.players
    if seats > 2:
        raise CavernaError(f"{game.name} has {seats} seats, and a tournament fills one or two.")
    if seats == 1 and (opponents or pairings):
        raise CavernaError(f"{game.name} has one seat, so it takes no opponents or pairings.")
    if opponents and pairings:
        raise CavernaError("opponents and pairings both say whom an agent meets. Give one.")
    if seats == 2 and agents + opponents < 2:
        raise CavernaError(f"{game.name} is for two: give a second agent, or an opponent.")
