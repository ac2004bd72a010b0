"""A plugin framework for terminal grid games. Only the names in `__all__` are public."""

from caverna.cli.params import takes_game
from caverna.clock import Clock
from caverna.controller import RESIGN, Controller, InteractiveController, Observation
from caverna.devices import InputSource, Renderer
from caverna.errors import CavernaError, InputError, printable
from caverna.executor import Executor
from caverna.game import Event, Game, Step, Target, View
from caverna.headless import play_out
from caverna.hookspecs import hookimpl, hookspec
from caverna.keys import DIRECTION_KEYS, NAMED_KEYS, Chord, KeyEvent, KeyMap
from caverna.loading import load_game, parse_game
from caverna.maps.layout import Layout, MapFormat
from caverna.maps.sets import MapSet, find_maps
from caverna.match import Match, Result
from caverna.maze import DIRECTIONS, Cell, Flood, Maze
from caverna.navigator import Navigator, Survey
from caverna.options import Choice, Number, Option, Settings
from caverna.play.loop import PlayLoop
from caverna.registry import Catalogue, Registry
from caverna.scene import Colour, Frame, MenuItem, Scene, Theme, Tile
from caverna.search import Budget, NoSolution, OutOfBudget, SearchProblem, Solution, solve
from caverna.seeds import derive_seed
from caverna.textfile import read_text, write_text

__all__ = [
    "DIRECTIONS",
    "DIRECTION_KEYS",
    "NAMED_KEYS",
    "RESIGN",
    "Budget",
    "Catalogue",
    "CavernaError",
    "Cell",
    "Choice",
    "Chord",
    "Clock",
    "Colour",
    "Controller",
    "Event",
    "Executor",
    "Flood",
    "Frame",
    "Game",
    "InputError",
    "InputSource",
    "InteractiveController",
    "KeyEvent",
    "KeyMap",
    "Layout",
    "MapFormat",
    "MapSet",
    "Match",
    "Maze",
    "MenuItem",
    "Navigator",
    "NoSolution",
    "Number",
    "Observation",
    "Option",
    "OutOfBudget",
    "PlayLoop",
    "Registry",
    "Renderer",
    "Result",
    "Scene",
    "SearchProblem",
    "Settings",
    "Solution",
    "Step",
    "Survey",
    "Target",
    "Theme",
    "Tile",
    "View",
    "derive_seed",
    "find_maps",
    "hookimpl",
    "hookspec",
    "load_game",
    "parse_game",
    "play_out",
    "printable",
    "read_text",
    "solve",
    "takes_game",
    "write_text",
]
