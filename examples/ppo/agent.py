"""Plays by the network that train.py saved beside this file. It needs NumPy, and no torch."""

from pathlib import Path

import numpy as np

from caverna import Controller
from caverna_cave import Cave
from caverna_gym import MapMemory

WEIGHTS = Path(__file__).with_name("agent.npz")
RADIUS = 4
PLANES = [1, 4, 6, 7, 8, 10, 11, 12, 13]  # wall, out of sight, arrow, monster, exit, and visits
ARROWS = np.arange(3)

# A cave looks the same from every side, so one network judges all four directions. The weights
# of its first layer are turned to face each. What it learns about one then holds for all.
_CELLS = np.arange(len(PLANES) * (2 * RADIUS + 1) ** 2).reshape(len(PLANES), 2 * RADIUS + 1, -1)
TURNED = np.array(
    [
        [*np.rot90(_CELLS, quarters, axes=(1, 2)).flat, *(_CELLS.size + ARROWS)]
        for quarters in (0, 2, 1, 3)  # up, down, left, right
    ]
)

# Near cells matter most, so the input from a cell is scaled down by its distance.
_DISTANCES = np.abs(np.indices(_CELLS.shape)[1:] - RADIUS).sum(axis=0)
SCALES = np.array([*(_DISTANCES.clip(min=1) ** -1.5).flat, *np.ones(len(ARROWS))], np.float32)


def inputs(arrays):
    """A row of numbers for each observation of a batch: the planes, then the quiver."""
    planes = arrays["planes"][:, PLANES].reshape(len(arrays["planes"]), -1)
    return np.hstack([planes, arrays["facts"][:, :1] > ARROWS]) * SCALES


def network(weights, rows):
    """The logits of the eight actions, and the value. It runs on NumPy's arrays and on torch's."""
    first = weights["first"][TURNED.T].reshape(TURNED.shape[1], -1)
    sides = ((rows @ first).reshape(len(rows), 4, -1) + weights["first_bias"]).clip(min=0)
    whole = sides.mean(1)[:, None] @ weights["whole"]
    sides = (sides @ weights["second"] + whole + weights["second_bias"]).clip(min=0)
    walk_and_shoot = sides @ weights["policy"]
    return walk_and_shoot.swapaxes(1, 2).reshape(-1, 8), sides.mean(1) @ weights["value"]


class Trained(Controller):
    name = "ppo"
    games = ("cave",)

    def __init__(self):
        with np.load(WEIGHTS) as saved:
            self.weights = dict(saved)
        self.memory = MapMemory(Cave, RADIUS)
        self.action = None

    def act(self, observation):
        arrays = self.memory.encode(observation.view, self.action)
        batch = {key: each[None] for key, each in arrays.items()}
        logits = network(self.weights, inputs(batch))[0][0]
        logits = logits[[Cave.actions.index(action) for action in observation.actions]]
        # It draws its action as in training. Always taking the likeliest would walk in circles.
        (self.action,) = observation.rng.choices(observation.actions, np.exp(logits - logits.max()))
        return self.action
