"""Steps a second in the cave, with a random agent that reads its window each turn."""

import random

from caverna import Match, Registry, load_game, parse_game
from tests.benchmarks.peer import four_rooms, steps_per_second

STEPS = 40_000
TURNS_A_MATCH = 1000


def stepper(game, registry):
    seeds = iter(range(10**9))

    def play(steps):
        while steps > 0:
            match = Match(game, seed=next(seeds), max_turns=TURNS_A_MATCH, registry=registry)
            while match.result is None:
                observation = match.observe()
                assert observation.view.rows
                match.play(observation.rng.choice(observation.actions))
            steps -= match.turn

    return play


def hall(side):
    """The same 40 objects round the start, whatever the size."""
    rng, middle = random.Random(0), side // 2
    rows = [[" "] * side for _ in range(side)]
    near = [(x, y) for x in range(-9, 10) for y in range(-9, 10) if abs(x) + abs(y) > 3]
    for mark, (x, y) in zip("A" * 30 + "P" * 9 + "X", rng.sample(near, 40), strict=True):
        rows[middle + y][middle + x] = mark
    rows[middle][middle] = "S"
    return "\n".join(["#" * (side + 2), *(f"#{''.join(row)}#" for row in rows), "#" * (side + 2)])


def in_rock(cave, side):
    rows = [row.ljust(side, "#") for row in cave.splitlines()]
    return "\n".join(rows + ["#" * side] * (side - len(rows)))


def main():
    registry = Registry()
    games = {
        f"15-the-deep, sight={sight}": load_game("15-the-deep", settings={"sight": sight})
        for sight in ("near", "shadow")
    }
    games["hall 21x21"] = parse_game(hall(19))
    games["the same in 1000x1000 rock"] = parse_game(in_rock(hall(19), 1000))
    games["open hall 1000x1000"] = parse_game(hall(998))
    contenders = {name: (stepper(game, registry), STEPS) for name, game in games.items()}
    rates = steps_per_second({"MiniGrid-FourRooms": (four_rooms(), 3000), **contenders})
    for name, rate in rates.items():
        print(f"{name:28}{rate:10,.0f} steps/s {rate / rates['MiniGrid-FourRooms']:6.1f} x")


if __name__ == "__main__":
    main()
