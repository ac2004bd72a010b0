"""Separate streams of chance, all hashed from one seed."""

import hashlib
import os
from functools import cache

_LEAST_SECRET = 1 << 52


def derive_seed(*parts: int | str) -> int:
    """A seed that depends on every part, and from which no part can be worked out.

    It has 53 bits, so that JSON readers in any language hold it exactly.
    """
    digest = hashlib.sha256(repr(parts).encode()).digest()
    return int.from_bytes(digest[:8]) >> 11


def agent_seed(match_seed: int) -> int:
    """For an agent's `observation.rng`."""
    return derive_seed(match_seed, "agent")


def global_seed(match_seed: int) -> int:
    """For the `random` module in an agent's process."""
    return derive_seed(match_seed, "global")


def fresh_seed() -> int:
    """A seed for a user who gave none, short enough to type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000


def secret_seed() -> int:
    """A seed that an agent cannot find by trying them all. It has 53 bits, the first of them 1."""
    return _LEAST_SECRET | int.from_bytes(os.urandom(7)) >> 4


def is_secret(seed: int) -> bool:
    """Whether it is as long as those that `secret_seed` makes."""
    return abs(seed) >= _LEAST_SECRET


def match_seed(tournament_seed: int, map_digest: str, repeat: int) -> int:
    """The seed of a tournament's match. No other seed can be worked out from it."""
    root = _stretched(tournament_seed) if is_secret(tournament_seed) else tournament_seed
    return derive_seed(root, map_digest, repeat)


@cache
def _stretched(seed: int) -> str:
    """A slow hash, so that a student who sees one match's seed cannot find the tournament's.

    They would have to try every tournament seed. Each try costs 100,000 hashes, so that takes
    centuries on a GPU.
    """
    return hashlib.pbkdf2_hmac("sha256", str(seed).encode(), b"caverna", 50_000).hex()
