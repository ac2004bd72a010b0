"""What the player has chosen to play: on the command line first, then in the menu."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from caverna.agents.command import EXEC_PREFIX
from caverna.agents.folders import source_name
from caverna.engine.game import Game
from caverna.engine.options import Settings
from caverna.engine.seats import seat_count
from caverna.frontend.screen import Screen
from caverna.maps.sets import MapFile
from caverna.maps.settings import resolve_settings
from caverna.play.saves.scores import unusual_settings


def is_puzzle(game: Game[Any] | type[Game[Any]]) -> bool:
    """One player and no clock, so that undo and par make sense."""
    return game.turns_per_second is None and seat_count(game) == 1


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
    """Likewise. The game's own agent takes the seats that are left."""
    watch: bool = False
    fog: bool = False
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
    def agents(self) -> tuple[str, ...]:
        """The one wanted for each seat. Seat 0's plays only when the person does not."""
        wanted = (self.agent, *self.opponents, *[None] * seat_count(self.game))
        return tuple(each or self.game.default_agent for each in wanted[: seat_count(self.game)])

    @property
    def agent_names(self) -> list[str]:
        """For show. They need no lookup, so the menu opens even if a plugin is broken."""
        return [a if a.startswith(EXEC_PREFIX) else source_name(Path(a)) for a in self.agents]

    def conditions(self, settings: Settings) -> str:
        """What keeps its results apart from others on the same map."""
        against = f" against={', '.join(self.agent_names[1:])}" if self.agents[1:] else ""
        return (unusual_settings(self.game.options, settings) + against).strip()

    def run_command(self, seed: int) -> list[str]:
        """The words of the `caverna run` that plays the same match."""
        agent, *opponents = self.agents
        words = ["caverna", "run", self.map.name if self.map.map_set else str(self.map.path)]
        words += ["--game", self.game.name, "--agent", agent]
        words += [f"--opponent={opponent}" for opponent in opponents]
        words += ["--config", str(self.config)] if self.config else []
        words += [f"--set={key}={value}" for key, value in self.overrides.items()]
        return words + ["--fog"] * self.fog + ["--seed", str(seed)]

    def with_setting(self, name: str, value: str) -> "Selection":
        others = {key: text for key, text in self.overrides.items() if key.lower() != name.lower()}
        return replace(self, overrides=others | {name: value})

    def with_menu_defaults(self) -> "Selection":
        """The values that the menu starts with, where the player has not said otherwise."""
        given = {key.lower() for key in self.overrides}
        offered = {
            option.name: option.in_menu
            for option in self.game.options
            if option.in_menu and option.name.lower() not in given and not self.config
        }
        return replace(self, overrides=offered | self.overrides)
