"""`caverna solve`."""

import json
import math
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from caverna import Budget, Game, solve, takes_game
from caverna_astar.planning import problem_of, route_of
from caverna_astar.progress import progress_line
from caverna_astar.report import report

_EXIT_STATUS = {"solved": 0, "unsolvable": 1, "unknown": 3}


def _a_number(_: click.Context, __: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):
        raise click.BadParameter("nan is not a number of seconds.")
    return seconds


@click.command("solve")
@takes_game
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=10,
    show_default=True,
    callback=_a_number,
    metavar="S",
    help="Then answer with the best plan so far.",
)
@click.option("--any", "first_plan", is_flag=True, help="Stop at the first plan.")
@click.option(
    "--memory-mb",
    type=click.IntRange(min=64),
    default=1024,
    show_default=True,
    metavar="M",
    help="Stop before the process grows past this.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    game: Game[Any], seconds: float, first_plan: bool, memory_mb: int, as_json: bool
) -> None:
    """Find the shortest win, or prove that there is none.

    Ctrl-C gives the best plan so far. Exit status: 0 a plan, 1 no solution, 3 undecided.
    """
    budget = Budget(seconds=seconds, memory_mb=memory_mb)
    start = game.start()
    problem = problem_of(game, start)
    with _ctrl_c_stops(budget), progress_line(seconds) as on_progress:
        solution = solve(problem, budget, first_plan=first_plan, on_progress=on_progress)
    if as_json:
        click.echo(json.dumps(vars(solution)))
    else:
        route = route_of(solution.plan or (), problem, game, start)
        click.echo(report(solution, game, route))
    click.get_current_context().exit(_EXIT_STATUS[solution.status])


@contextmanager
def _ctrl_c_stops(budget: Budget) -> Iterator[None]:
    """The first Ctrl-C asks for the answer so far. A second one quits, as usual."""

    def stop(*_: object) -> None:
        budget.stop("the search was interrupted")
        signal.signal(signal.SIGINT, usual)

    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
