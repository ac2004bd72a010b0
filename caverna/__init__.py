"""A plugin framework for terminal grid games. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from caverna.cli.display import takes_stage
from caverna.cli.limit_options import takes_sandbox
from caverna.cli.params import takes_game
from caverna.cli.tournament_options import takes_executor, takes_rules
from caverna.engine.controller import RESIGN, Controller, InteractiveController, Observation
from caverna.engine.game import Event, Game, Step, Target, View
from caverna.engine.headless import play_out
from caverna.engine.keys import (
    DIRECTION_KEYS,
    NAMED_KEYS,
    RESERVED_KEYS,
    Chord,
    KeyEvent,
    KeyMap,
    PointerEvent,
)
from caverna.engine.layout import Layout, MapFormat
from caverna.engine.match import Match, Result
from caverna.engine.maze import DIRECTIONS, Cell, Flood, Maze
from caverna.engine.navigator import Navigator, Survey
from caverna.engine.options import Choice, Number, Option, Settings
from caverna.engine.scene import Colour, Frame, MenuItem, Scene, Theme, Tile
from caverna.engine.search import Budget, NoSolution, OutOfBudget, SearchProblem, Solution, solve
from caverna.engine.seats import seat_count
from caverna.frontend.clock import Clock
from caverna.frontend.input_source import InputSource
from caverna.frontend.loop import PlayLoop
from caverna.frontend.menu import Menu, MenuRow
from caverna.frontend.random_maps import RandomMaps
from caverna.frontend.renderer import Renderer
from caverna.frontend.screen import Screen
from caverna.frontend.tool import Stage, Tool
from caverna.game_loading import load_game, parse_game
from caverna.isolation.limits import Limits
from caverna.isolation.sandbox import SandboxSpec
from caverna.maps.sets import MapSet, find_maps
from caverna.plugin.executor import Executor
from caverna.plugin.hookspecs import hookimpl, hookspec
from caverna.plugin.parts import Catalogue
from caverna.plugin.registry import Registry
from caverna.plugin.sandbox import Sandbox
from caverna.support.errors import CavernaError, InputError, listed, printable, warn
from caverna.support.seeds import derive_seed
from caverna.support.shell import shell_command
from caverna.support.spreadsheet import csv_line, spreadsheet_text
from caverna.support.textfile import read_text, write_text
from caverna.tournament.store.lock import lock_folder

if TYPE_CHECKING:
    from caverna.agents.spec import AgentSpec
    from caverna.report.pages.agent_page import PageSection, agent_page
    from caverna.report.statistics.comparison import Comparison, MapFigures, compare_agents
    from caverna.support.typed import Document
    from caverna.tournament.store.results import Results, open_results
    from caverna.tournament.store.rows import Entry, MatchRow
    from caverna.tournament.tournament import Tournament, play_tournaments
else:
    # Imported on use, since most commands need none of them.
    _LATE = {
        "AgentSpec": "agents.spec",
        "Comparison": "report.statistics.comparison",
        "Document": "support.typed",
        "Entry": "tournament.store.rows",
        "MapFigures": "report.statistics.comparison",
        "MatchRow": "tournament.store.rows",
        "PageSection": "report.pages.agent_page",
        "Results": "tournament.store.results",
        "Tournament": "tournament.tournament",
        "agent_page": "report.pages.agent_page",
        "compare_agents": "report.statistics.comparison",
        "open_results": "tournament.store.results",
        "play_tournaments": "tournament.tournament",
    }

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module 'caverna' has no attribute '{name}'")
        return getattr(import_module(f"caverna.{_LATE[name]}"), name)


__all__ = [
    "DIRECTIONS",
    "DIRECTION_KEYS",
    "NAMED_KEYS",
    "RESERVED_KEYS",
    "RESIGN",
    "AgentSpec",
    "Budget",
    "Catalogue",
    "CavernaError",
    "Cell",
    "Choice",
    "Chord",
    "Clock",
    "Colour",
    "Comparison",
    "Controller",
    "Document",
    "Entry",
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
    "Limits",
    "MapFigures",
    "MapFormat",
    "MapSet",
    "Match",
    "MatchRow",
    "Maze",
    "Menu",
    "MenuItem",
    "MenuRow",
    "Navigator",
    "NoSolution",
    "Number",
    "Observation",
    "Option",
    "OutOfBudget",
    "PageSection",
    "PlayLoop",
    "PointerEvent",
    "RandomMaps",
    "Registry",
    "Renderer",
    "Result",
    "Results",
    "Sandbox",
    "SandboxSpec",
    "Scene",
    "Screen",
    "SearchProblem",
    "Settings",
    "Solution",
    "Stage",
    "Step",
    "Survey",
    "Target",
    "Theme",
    "Tile",
    "Tool",
    "Tournament",
    "View",
    "agent_page",
    "compare_agents",
    "csv_line",
    "derive_seed",
    "find_maps",
    "hookimpl",
    "hookspec",
    "listed",
    "load_game",
    "lock_folder",
    "open_results",
    "parse_game",
    "play_out",
    "play_tournaments",
    "printable",
    "read_text",
    "seat_count",
    "shell_command",
    "solve",
    "spreadsheet_text",
    "takes_executor",
    "takes_game",
    "takes_rules",
    "takes_sandbox",
    "takes_stage",
    "warn",
    "write_text",
]
