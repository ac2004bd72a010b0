"""What the player has chosen to play: on the command line first, then in the menu."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from caverna.agents.command import EXEC_PREFIX
from caverna.agents.folders import source_name
from caverna.engine.game import Game
from caverna.engine.options import Choice, Settings
from caverna.frontend.screen import Screen
from caverna.maps.sets import MapFile
from caverna.maps.settings import resolve_settings
from caverna.play.playlist import Playlist

KEYBOARD = "keyboard"
"""The controller that plays for a person, and so a person's name in a replay."""


def is_solitaire(game: Game[Any] | type[Game[Any]]) -> bool:
    """One player and no clock, so that the player can run, travel, and continue another day."""
    return game.turns_per_second is None and game.players == 1


def is_puzzle(game: Game[Any] | type[Game[Any]]) -> bool:
    """A solitaire game with no hidden information. It also has undo, par and a solution."""
    return is_solitaire(game) and not game.hidden_information


class Trial(NamedTuple):
    """A tool lets the player try a map that need not be in any file. Nothing of it is saved."""

    game: Game[Any]
    home: Screen
    """Every way out of the match leads back here."""


@dataclass(frozen=True, kw_only=True)
class Selection:
    game: type[Game[Any]]
    map: MapFile
    config: Path | None = None
    overrides: dict[str, str] = field(default_factory=dict)
    agent: str | None = None
    """As `--agent` takes it; None is the game's own."""
    opponents: tuple[str, ...] = ()
    """For the other seats, in order. The game's own agent takes those that are left."""
    seat: int = 0
    """The person's, or that of the `agent` that is watched. Counted from 0."""
    watch: bool = False
    fog: bool = False
    folder: Playlist | None = None
    """The last folder that was opened as a set."""
    trial: Trial | None = None

    @property
    def settings(self) -> Settings:
        options = self.game.options
        return resolve_settings(
            options, self.overrides, config=self.config, for_person=not self.watch
        )

    @property
    def is_puzzle(self) -> bool:
        return is_puzzle(self.game)

    @property
    def playlist(self) -> Playlist | None:
        """The set that the map is in."""
        if self.map.map_set:
            return Playlist.of_set(self.map.map_set)
        return self.folder if self.folder and self.map in self.folder.maps else None

    @property
    def agents(self) -> tuple[str, ...]:
        """One for each seat. The agent in the person's seat plays only while they watch."""
        wanted = [*self.opponents, *[None] * self.game.players]
        wanted.insert(self.seat, self.agent)
        usual = self.game.default_agent
        return tuple(
            usual if not each or (self.watch and each == KEYBOARD) else each
            for each in wanted[: self.game.players]
        )

    @property
    def people(self) -> list[int]:
        """The seats that are played at the keyboard."""
        seats = enumerate(self.agents)
        return [] if self.watch else [n for n, each in seats if n == self.seat or each == KEYBOARD]

    @property
    def agent_names(self) -> list[str]:
        """Names to show. No plugin is loaded for them, so a broken one cannot stop the menu."""
        return [a if a.startswith(EXEC_PREFIX) else source_name(Path(a)) for a in self.agents]

    def conditions(self, settings: Settings) -> str:
        """The unusual settings and the opponents, as in "lives=5". Each has its own bests."""
        shown = ((option, option.show(settings[option.name])) for option in self.game.options)
        words = [
            f"{option.name}={value}"
            for option, value in shown
            if value not in (option.show(option.default), option.for_person)
        ]
        if others := [name for seat, name in enumerate(self.agent_names) if seat != self.seat]:
            others += [f"as player {self.seat + 1}"] if self.seat else []
            words.append(f"against={', '.join(others)}")
        return " ".join(words)

    def run_command(self, seed: int) -> list[str]:
        """The words of the `caverna run` that plays the same match."""
        agent, *opponents = replace(self, watch=True).agents
        words = ["caverna", "run", self.map.name if self.map.map_set else str(self.map.path)]
        words += ["--game", self.game.name, "--agent", agent]
        words += [f"--opponent={opponent}" for opponent in opponents]
        words += ["--config", str(self.config)] if self.config else []
        words += [f"--set={key}={value}" for key, value in self.overrides.items()]
        return words + ["--fog"] * self.fog + ["--seed", str(seed)]

    def with_setting(self, name: str, value: str) -> "Selection":
        others = {key: text for key, text in self.overrides.items() if key.lower() != name.lower()}
        return replace(self, overrides=others | {name: value})

    def with_settings_file(self, config: Path | None) -> "Selection":
        """The file takes the place of what was chosen in the menu's rows."""
        rows = {option.name.lower() for option in self.game.options if isinstance(option, Choice)}
        others = {key: text for key, text in self.overrides.items() if key.lower() not in rows}
        return replace(self, config=config, overrides=others)

    def with_menu_defaults(self) -> "Selection":
        """The values that the menu starts with, where the player has not said otherwise."""
        given = {key.lower() for key in self.overrides}
        offered = {
            option.name: option.in_menu
            for option in self.game.options
            if option.in_menu and option.name.lower() not in given and not self.config
        }
        return replace(self, overrides=offered | self.overrides)
