"""Steps a second of random play, resets included, beside MiniGrid and Jumanji.

python -m tests.benchmarks.bench_gym
"""

import tempfile
import time
from pathlib import Path

import gymnasium
import jax
import numpy as np
from jumanji.environments.routing.sokoban import Sokoban
from jumanji.environments.routing.sokoban.generator import ToyGenerator
from jumanji.wrappers import VmapAutoResetWrapper

from caverna import Registry
from caverna_generate.series import Series
from tests.benchmarks.peer import four_rooms, gym_stepper, steps_per_second

PEER, JUMANJI, BATCHED = "MiniGrid-FourRooms-v0", "Jumanji Sokoban, batched", "batched cave"
CAVE, PACMAN = "caverna_gym:caverna/Cave-v0", "caverna_gym:caverna/PacMan-v0"
BATCH = 1024
TARGETS = {"Cave-v0": (4, PEER), BATCHED: (30, "Cave-v0")}
SHADOWS = {"maps": "caverns", "settings": {"sight": "shadow"}}


def batched_cave(**arguments):
    envs = gymnasium.make_vec(CAVE, BATCH, **arguments)
    envs.reset(seed=0)
    rng = np.random.default_rng(0)

    def play(steps):
        for _ in range(steps // BATCH):
            envs.step(rng.integers(8, size=BATCH))

    return play


def sokoban():
    """Compiled with `jit` and `vmap`, and called for each step, as a Gymnasium learner would.

    Its toy levels are used, since the default ones must be downloaded.
    """
    env = VmapAutoResetWrapper(Sokoban(ToyGenerator()))
    state, _ = jax.jit(env.reset)(jax.random.split(jax.random.PRNGKey(0), BATCH))
    step, rng = jax.jit(env.step), np.random.default_rng(0)

    def play(steps):
        nonlocal state
        for _ in range(steps // BATCH):
            state, _ = step(state, rng.integers(4, size=BATCH, dtype=np.int32))
        jax.block_until_ready(state)

    play(2 * BATCH)  # compiling is not timed
    return play


def main():
    with tempfile.TemporaryDirectory() as folder:
        list(Series(Registry(), "cave", seed=1, size=(15, 9)).save(Path(folder), 1000))
        began = time.process_time()
        gymnasium.make_vec(CAVE, 32, "sync", maps=folder).reset(seed=0)
        print(f"32 plain environments on 1,000 maps load in {time.process_time() - began:.1f} s")
        small_caves = batched_cave(maps=folder)
    rates = steps_per_second(
        {
            PEER: (four_rooms(), 2_000),
            "Cave-v0": (gym_stepper(gymnasium.make(CAVE)), 30_000),
            "Cave-v0, caverns, shadow": (gym_stepper(gymnasium.make(CAVE, **SHADOWS)), 30_000),
            "PacMan-v0": (gym_stepper(gymnasium.make(PACMAN)), 10_000),
            JUMANJI: (sokoban(), 240 * BATCH),
            BATCHED: (batched_cave(), 1000 * BATCH),
            f"{BATCHED}, caverns, shadow": (batched_cave(**SHADOWS), 1000 * BATCH),
            f"{BATCHED}, 1,000 of 15x9": (small_caves, 1000 * BATCH),
        }
    )
    print(f"{'':32} {'steps/s':>11} {'x MiniGrid':>11} {'x Cave-v0':>10}")
    for name, rate in rates.items():
        print(f"{name:32} {rate:11,.0f} {rate / rates[PEER]:11.1f} {rate / rates['Cave-v0']:10.1f}")
    for name, (times, peer) in TARGETS.items():
        if rates[name] < times * rates[peer]:
            raise SystemExit(f"{name} is below its target of {times} times {peer}.")


if __name__ == "__main__":
    main()
