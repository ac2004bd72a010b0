"""The outside yardstick for engine speed, and a fair way to time against it."""

import random
import statistics
import time

import gymnasium
import minigrid  # noqa: F401  (registers its environments)


def gym_stepper(environment):
    """A function that plays so many random steps, starting again when an episode ends."""
    environment.reset(seed=0)
    rng, actions = random.Random(0), int(environment.action_space.n)

    def play(steps):
        for _ in range(steps):
            _, _, terminated, truncated, _ = environment.step(int(rng.random() * actions))
            if terminated or truncated:
                environment.reset()

    return play


def four_rooms():
    return gym_stepper(gymnasium.make("MiniGrid-FourRooms-v0"))


def steps_per_second(contenders, rounds=7):
    """Median rates for {name: (play, steps)}. They take turns, so that drift hits all alike."""
    rates = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (play, steps) in contenders.items():
            began = time.process_time()
            play(steps)
            rates[name].append(steps / (time.process_time() - began))
    return {name: statistics.median(measured) for name, measured in rates.items()}
