"""The keys of a settings file."""

from typing import Any

from caverna import Catalogue, CavernaError, Choice, Number, Option
from caverna_pacman.behaviours import BUILT_IN, Behaviour
from caverna_pacman.modes import BASE_MODES

SPEEDS = {"EASY": 0.65, "MEDIUM": 0.8, "HARD": 0.95}
TOP_SPEED = 10.0
_ENDLESS = "endless"
_SWITCH = ("OFF", "ON")
_MOST_SECONDS = 1_000_000


class _Levels(Number):
    """None stands for no limit."""

    def parse(self, text: str) -> float | None:
        try:
            return None if text.lower() == _ENDLESS else super().parse(text)
        except ValueError as error:
            raise ValueError(f"{str(error).removesuffix('.')}, or '{_ENDLESS}'.") from None

    def show(self, value: float | None) -> str:
        return _ENDLESS if value is None else super().show(value)


class _Switch(Option):
    """As a `Choice` of off and on, but with no row in the menu."""

    def parse(self, text: str) -> str:
        return Choice(name=self.name, summary="", default="", choices=_SWITCH).parse(text)


def declare_options(behaviours: Catalogue[type[Behaviour]]) -> tuple[Option, ...]:
    return (
        Choice(
            name="Difficulty",
            summary="How fast the ghosts start",
            default="MEDIUM",
            choices=tuple(SPEEDS),
        ),
        Number(
            name="GhostSpeed",
            summary="The ghosts' starting speed as a share of Pac-Man's; overrides Difficulty",
            default=None,
            least=0,
            most=TOP_SPEED,
        ),
        Choice(
            name="GameMode", summary="The base mode", default="NORMAL", choices=tuple(BASE_MODES)
        ),
        Number(
            name="CherryProbability",
            summary="Each time that a cherry may appear, it does with one chance in this many",
            default=10,
            least=1,
        ),
        _seconds("InvincibleModeLength", "Seconds that a bonus lasts", 10),
        _seconds("ScatterModeLength", "Seconds of each scatter", 7),
        _seconds("NormalModeLength", "Seconds of the base mode between scatters", 20),
        Number(
            name="GhostSpeedIncrement",
            summary="Multiplies the ghosts' speed after each level",
            default=1.001,
            least=0.01,
            most=100,
        ),
        Number(
            name="lives",
            summary="Lives to start with",
            default=3,
            least=1,
            most=1_000_000,
            whole=True,
        ),
        _Levels(
            name="levels",
            summary="Levels to clear for a win",
            default=1,
            for_person=_ENDLESS,
            least=1,
            most=1_000_000,
            whole=True,
        ),
        _line_up(behaviours),
        Choice(
            name="Campaign",
            summary="New mazes, faster and cleverer ghosts and shorter bonuses, level by level",
            default="OFF",
            in_menu="ON",
            choices=_SWITCH,
        ),
        _Switch(name="Cherries", summary="Whether cherries appear: ON or OFF", default="ON"),
        _Switch(
            name="TimedCherries",
            summary="ON lets a cherry appear every second, and not once for every 8 dots eaten",
            default="OFF",
            before_it_existed="ON",
        ),
        Number(
            name="TurnCost",
            summary="Points taken off the final score for each turn played",
            default=0.0,
            least=0,
            most=1_000_000,
        ),
    )


def _seconds(name: str, summary: str, default: float) -> Number:
    return Number(name=name, summary=summary, default=float(default), least=0, most=_MOST_SECONDS)


def _line_up(behaviours: Catalogue[type[Behaviour]]) -> Option:
    spellings = {name.lower(): name for name in behaviours.names}

    class LineUp(Option):
        def parse(self, text: str) -> tuple[str, ...]:
            words = text.replace(",", " ").split()
            if not words:
                raise ValueError(f"must list one or more of {', '.join(behaviours.names)}.")
            try:
                return tuple(behaviours[spellings.get(word.lower(), word)].name for word in words)
            except CavernaError as error:
                raise ValueError(str(error)) from None

        def show(self, value: Any) -> str:
            return ",".join(value)

    return LineUp(
        name="ghosts",
        summary=f"Each ghost's behaviour, in order: {', '.join(behaviours.names)}",
        default=tuple(behaviour.name for behaviour in BUILT_IN),
    )
