"""How well `explorer` plays under fog, beside `random` and beside a solver that sees everything.

python -m tests.benchmarks.bench_explorer [MAPS...]

Each argument is a map set, a folder or a file. With none, it plays newly generated caves.
"""

import statistics
import sys
import time

from caverna import Budget, Match, Registry, find_maps, load_game, parse_game, play_out, solve
from caverna_generate.series import Series

SEED, CAVES_A_STYLE = 2718, 100
SIGHTS = ("near", "shadow", "full")
SOLVER_WORK = 500_000
REGISTRY = Registry()


def generated(style):
    series = Series(REGISTRY, "cave", seed=SEED, style=style)
    texts = [series.text(number) for number in range(1, CAVES_A_STYLE + 1)]
    return lambda sight: [
        parse_game(text, game="cave", settings={"sight": sight}, registry=REGISTRY)
        for text in texts
    ]


def named(wanted):
    return lambda sight: [
        load_game(file, game="cave", settings={"sight": sight}, registry=REGISTRY)
        for file in find_maps(wanted, REGISTRY.map_sets)
    ]


def play(agent, game):
    """(result, the seconds of its slowest turn)."""
    controller, slowest = REGISTRY.controllers[agent](), 0

    def act(observation):
        nonlocal slowest
        began = time.process_time()
        action = controller.act(observation)
        slowest = max(slowest, time.process_time() - began)
        return action

    return play_out(Match(game, fog=True, max_turns=game.turn_limit), act), slowest


def report(name, games_with):
    games = games_with("near")
    best = [solve(game.search_problem(game.start()), Budget(work=SOLVER_WORK)) for game in games]
    solvable = sum(solution.status == "solved" for solution in best)
    proved = sum(solution.optimal for solution in best)
    lucky = sum(play("random", game)[0].outcome == "won" for game in games)
    print(f"{name}: {solvable} of {len(games)} solved ({proved} optimally); random wins {lucky}")
    for sight in SIGHTS:
        results, seconds = zip(*(play("explorer", game) for game in games_with(sight)), strict=True)
        outcomes = [result.outcome for result in results]
        ratios = [
            result.turns / solution.turns
            for result, solution in zip(results, best, strict=True)
            if result.outcome == "won" and solution.turns
        ]
        print(
            f"  {sight:6} won {outcomes.count('won'):3}  resigned {outcomes.count('resigned'):3}  "
            f"died {outcomes.count('lost')}  out of turns {outcomes.count('turn-limit')}  "
            f"median turns {statistics.median(ratios or [float('nan')]):.1f} x the solver's  "
            f"slowest turn {1000 * max(seconds):.0f} ms",
            flush=True,
        )


def main():
    if sys.argv[1:]:
        for wanted in sys.argv[1:]:
            report(wanted, named(wanted))
    else:
        for style in ("maze", "cavern", "rooms"):
            report(style, generated(style))


if __name__ == "__main__":
    main()
