"""How often a comparison calls two simulated agents different. docs/statistics.md has the table."""

from math import exp

import numpy as np

from caverna.report.statistics.permutation_test import MANY_MAPS, clear_signs

SHAPES = [(1, 1000), (5, 100), (30, 10), (400, 1)]
"""Maps, and seeds on each."""


def wins(chance):
    """The score follows the win, as in the cave, and is noisy besides."""

    def play(rng, shape):
        won = rng.random(shape) < chance
        return np.stack([won, 900 * won + rng.normal(0, 50, shape), np.zeros(shape)], axis=-1)

    return play


def scores(draw):
    def play(rng, shape):
        return np.stack([np.zeros(shape), draw(rng, shape), np.zeros(shape)], axis=-1)

    return play


def anything(rng, shape):
    """Wins, scores and forfeits that have nothing to do with each other: three ways to go wrong."""
    won, forfeited = rng.random((2, *shape)) < 0.5
    return np.stack([won, rng.lognormal(0, 1, shape), -1.0 * forfeited], axis=-1)


STEADY = scores(lambda rng, shape: np.full(shape, exp(0.5)))
SKEWED = scores(lambda rng, shape: rng.lognormal(0, 1, shape))  # of the same mean


def differences(old, new, maps, seeds, runs):
    """For each run, map, seed and figure."""
    rng, shape = np.random.default_rng([maps, seeds]), (runs, maps, seeds)
    return new(rng, shape) - old(rng, shape)


def called_different(runs):
    trials = runs.mean(axis=2) if runs.shape[1] >= MANY_MAPS else runs.reshape(len(runs), -1, 3)
    return clear_signs(trials).any(axis=1).mean()


def found_by_a_paired_t_test(runs):
    """Over the wins of all matches. There are 300 or more, so 1.97 is near enough."""
    gains = runs[..., 0].reshape(len(runs), -1)
    errors = gains.std(axis=1, ddof=1) / np.sqrt(gains.shape[1])
    return (abs(gains.mean(axis=1)) > 1.97 * errors).mean()
