"""Making an engine repeatable although it takes its chances from `random` or numpy."""

import random
import sys


def seed_globals(seed: int) -> None:
    """Seed the shared generators for one move, each unlike `ctx.rng`."""
    random.seed(f"shared {seed}")
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))
