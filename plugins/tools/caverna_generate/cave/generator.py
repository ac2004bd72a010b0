"""Caves: dig in some style, put monsters in the doorways, then place exits and arrows."""

from contextlib import suppress

from caverna_generate.cave.arrows import Cramped, enough_arrows, too_few_arrows
from caverna_generate.cave.cavern import dig_cavern
from caverna_generate.cave.chambers import Chamber, find_chambers
from caverna_generate.cave.maze import dig_maze
from caverna_generate.cave.rock import ARROW, EXIT, MONSTER, START, Doorway, Rock
from caverna_generate.cave.rooms import dig_rooms
from caverna_generate.dice import Dice
from caverna_generate.generator import MapGenerator, MapRequest

_DIGGERS = {"maze": dig_maze, "cavern": dig_cavern, "rooms": dig_rooms}
_GUARD_CHANCE = 0.8
_SECOND_GUARD_CHANCE = 0.15
_FLOOR_FOR_EACH_STRAY = 120
_SECOND_EXIT_CHANCE = 0.25
_FEWEST_KILLS = 2
_KILLS = {"no-kills": 0, "one-kill": 1}
_SPARE_ARROWS_A_GUARD = {"no-kills": 1.0, "one-kill": 1.0, "easy": 1.0, "medium": 0.3, "hard": 0.0}
_SMALLEST_FIRST_CHAMBER = 5
_TRIES_AT_A_START = 10


class CaveGenerator(MapGenerator):
    name = "cave"
    styles = tuple(_DIGGERS)
    difficulties = tuple(_SPARE_ARROWS_A_GUARD)
    smallest = (11, 7)
    default_size = (31, 15)
    draws_unsolvable = True

    def draw(self, request: MapRequest) -> list[str]:
        dice = Dice(request.rng)
        while True:  # a small cave often needs several tries
            rock = Rock(request.width, request.height)
            _post_monsters(rock, _DIGGERS[request.style](rock, dice), dice)
            with suppress(Cramped):
                _furnish(rock, dice, request)
                return rock.rows()


def _post_monsters(rock: Rock, doorways: list[Doorway], dice: Dice) -> None:
    floor = rock.floor()
    for _ in range(len(floor) // _FLOOR_FOR_EACH_STRAY):
        rock.marks[dice.pick(floor)] = MONSTER
    for narrows, behind in doorways:
        if dice.chance(_GUARD_CHANCE):
            rock.marks[narrows] = MONSTER
            if dice.chance(_SECOND_GUARD_CHANCE):
                rock.marks[behind] = MONSTER


def _furnish(rock: Rock, dice: Dice, request: MapRequest) -> None:
    chambers = _from_a_roomy_start(rock, dice)
    rock.marks[chambers[0].entrance] = START
    difficulty = request.difficulty or ""
    exits = _exit_chambers(chambers, dice, _KILLS.get(difficulty))
    for chamber in exits:
        rock.marks[chamber.free.pop()] = EXIT  # the spot farthest from its guard
    if request.solvable:
        spare_a_guard = _SPARE_ARROWS_A_GUARD.get(difficulty)
        spare = None if spare_a_guard is None else round(spare_a_guard * exits[0].depth)
        arrows = enough_arrows(chambers, exits[0], dice, spare)
    else:
        arrows = too_few_arrows(chambers, exits[0], dice)
    for spot, _ in arrows:
        rock.marks[spot] = ARROW


def _from_a_roomy_start(rock: Rock, dice: Dice) -> list[Chamber]:
    floor = rock.floor()
    for _ in range(_TRIES_AT_A_START):
        chambers = find_chambers(rock, dice.pick(floor))
        if len(chambers[0].free) >= _SMALLEST_FIRST_CHAMBER:
            return chambers
    raise Cramped


def _exit_chambers(chambers: list[Chamber], dice: Dice, kills: int | None) -> list[Chamber]:
    """One or two, the shallower first: among those behind `kills` guards, or else the deepest."""
    roomy = [chamber for chamber in chambers if chamber.free]
    least_depth = max(_FEWEST_KILLS, roomy[-1].depth * 3 // 4)
    depths = range(least_depth, roomy[-1].depth + 1) if kills is None else [kills]
    deep = [chamber for chamber in roomy if chamber.depth in depths]
    if not deep:
        raise Cramped
    chosen = dice.shuffled(deep)[: 2 if dice.chance(_SECOND_EXIT_CHANCE) else 1]
    return sorted(chosen, key=lambda chamber: chamber.depth)
