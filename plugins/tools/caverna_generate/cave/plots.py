"""Divides the rock into rectangles, with walls between them and doorways that join them all."""

from dataclasses import dataclass, field

from caverna import Cell
from caverna_generate.cave.rock import Doorway, Rock
from caverna_generate.dice import Dice

_WALL_FOR_A_SECOND_DOORWAY = 9


@dataclass
class Plot:
    xs: range
    ys: range
    entrances: list[Cell] = field(default_factory=list)
    """Its own cells that touch a doorway."""


def divide(rock: Rock, dice: Dice, *, least: int, most: int) -> tuple[list[Plot], list[Doorway]]:
    """Halve the rock again and again into plots with sides from `least` to about `most`.

    Only the doorways are dug. Each dividing wall gets at least one, so all plots are joined.
    """
    plots: list[Plot] = []
    walls: list[tuple[range, int]] = []  # a wall's spots, and the step that crosses it
    whole = Plot(range(1, rock.width - 1), range(1, rock.height - 1))
    pending = [whole]
    while pending:
        plot = pending.pop()
        xs, ys = plot.xs, plot.ys
        longer = xs if len(xs) >= len(ys) else ys
        if plot is not whole and len(longer) <= dice.between(2 * least, most):
            plots.append(plot)
            continue
        cut = dice.between(least, len(longer) - least - 1)
        line, before, after = longer[cut], longer[:cut], longer[cut + 1 :]
        if longer is xs:
            pending += (Plot(before, ys), Plot(after, ys))
            spots = range(rock.spot(line, ys.start), rock.spot(line, ys.stop), rock.width)
            walls.append((spots, 1))
        else:
            pending += (Plot(xs, before), Plot(xs, after))
            walls.append((range(rock.spot(xs.start, line), rock.spot(xs.stop, line)), rock.width))
    return plots, _pierce(rock, dice, plots, walls)


def _pierce(
    rock: Rock, dice: Dice, plots: list[Plot], walls: list[tuple[range, int]]
) -> list[Doorway]:
    owners: list[Plot | None] = [None] * len(rock.marks)
    for plot in plots:
        for y in plot.ys:
            owners[rock.spot(plot.xs.start, y) : rock.spot(plot.xs.stop, y)] = [plot] * len(plot.xs)
    doorways = []
    for spots, across in walls:
        # At most one doorway between the same two plots.
        shared: dict[tuple[int, int], list[int]] = {}
        for spot in spots:
            if (one := owners[spot - across]) and (other := owners[spot + across]):
                shared.setdefault((id(one), id(other)), []).append(spot)
        wanted = 1 + dice.between(0, len(spots)) // _WALL_FOR_A_SECOND_DOORWAY
        for stretch in dice.shuffled(list(shared.values()))[:wanted]:
            spot = dice.pick(stretch)
            rock.dig(spot % rock.width, spot // rock.width)
            doorways.append((spot, spot + across))
            for side in (spot - across, spot + across):
                if owner := owners[side]:
                    owner.entrances.append((side % rock.width, side // rock.width))
    return doorways
