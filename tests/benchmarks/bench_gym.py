"""Steps a second through `gymnasium.make`, resets included, beside MiniGrid-FourRooms.

python -m tests.benchmarks.bench_gym
"""

import gymnasium

from tests.benchmarks.peer import four_rooms, gym_stepper, steps_per_second

PEER = "MiniGrid-FourRooms-v0"
CAVE, PACMAN = "caverna_gym:caverna/Cave-v0", "caverna_gym:caverna/PacMan-v0"
TARGET = 4


def main():
    shadowy = gymnasium.make(CAVE, maps="caverns", settings={"sight": "shadow"})
    rates = steps_per_second(
        {
            PEER: (four_rooms(), 3_000),
            "Cave-v0": (gym_stepper(gymnasium.make(CAVE)), 30_000),
            "Cave-v0, caverns, shadow": (gym_stepper(shadowy), 30_000),
            "PacMan-v0": (gym_stepper(gymnasium.make(PACMAN)), 10_000),
        }
    )
    for name, rate in rates.items():
        print(f"{name:26} {rate:9,.0f} steps/s {rate / rates[PEER]:6.1f} x")
    if rates["Cave-v0"] < TARGET * rates[PEER]:
        raise SystemExit(f"Cave-v0 is below its target of {TARGET} x.")


if __name__ == "__main__":
    main()
