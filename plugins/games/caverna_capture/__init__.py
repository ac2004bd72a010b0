"""Capture: Pac-Man for two teams, by Pelita's rules. Only the names in `__all__` are public."""

from pathlib import Path

from caverna import MapSet, hookimpl
from caverna_capture.events import Eaten, FoodMoved
from caverna_capture.game import Capture
from caverna_capture.generator import CaptureGenerator
from caverna_capture.state import BOTS, CaptureState
from caverna_generate import MapGenerator

__all__ = ["BOTS", "Capture", "CaptureState", "Eaten", "FoodMoved"]


@hookimpl
def caverna_games() -> list[type[Capture]]:
    return [Capture]


@hookimpl
def caverna_map_sets() -> list[MapSet]:
    paths = tuple(sorted(Path(__file__).parent.glob("maps/*.layout")))
    summary = "Mazes for two teams, from small to large"
    return [MapSet(name="capture", game=Capture.name, paths=paths, summary=summary)]


@hookimpl(optionalhook=True)
def caverna_map_generators() -> list[type[MapGenerator]]:
    return [CaptureGenerator]
