"""What the player has chosen to play: on the command line first, then in the menu."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from caverna.game import Game
from caverna.maps.sets import MapFile
from caverna.options import Settings
from caverna.settings import resolve_settings


@dataclass(frozen=True, kw_only=True)
class Selection:
    game: type[Game[Any]]
    map: MapFile
    config: Path | None = None
    overrides: dict[str, str] = field(default_factory=dict)
    agent: str | None = None
    """As `--agent` takes it; None is the game's own."""
    watch: bool = False
    fog: bool = False

    @property
    def settings(self) -> Settings:
        options = self.game.options
        return resolve_settings(
            options, self.overrides, config=self.config, for_person=not self.watch
        )

    def with_setting(self, name: str, value: str) -> "Selection":
        others = {key: text for key, text in self.overrides.items() if key.lower() != name.lower()}
        return replace(self, overrides=others | {name: value})
