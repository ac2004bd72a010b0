"""Gymnasium environments. Importing this package registers them."""

from importlib.util import find_spec

if _missing := [name for name in ("gymnasium", "numpy", "PIL") if find_spec(name) is None]:
    raise ModuleNotFoundError(
        f"caverna_gym needs Caverna's `gym` extra ({', '.join(_missing)} not found). "
        "In Caverna's source folder, run: pip install '.[gym]'",
        name=_missing[0],
    )

import gymnasium

from caverna_gym.cave_vector import CaveVectorEnv
from caverna_gym.encoder import Encoder
from caverna_gym.environment import GameEnv
from caverna_gym.explored import ExploredMap, MapMemory, VectorExploredMap

__all__ = ["CaveVectorEnv", "Encoder", "ExploredMap", "GameEnv", "MapMemory", "VectorExploredMap"]

gymnasium.register(
    "caverna/Cave-v0",
    "caverna_gym:GameEnv",
    vector_entry_point="caverna_gym:CaveVectorEnv",
    kwargs={"game": "cave", "maps": "lessons"},
)
gymnasium.register(
    "caverna/PacMan-v0", "caverna_gym:GameEnv", kwargs={"game": "pacman", "maps": "arcade/classic"}
)
gymnasium.register(
    "caverna/Capture-v0", "caverna_gym:GameEnv", kwargs={"game": "capture", "maps": "capture"}
)
