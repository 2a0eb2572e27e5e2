"""Variants and clocks that several tests of the large games share."""

from random import Random

from noughts.ai._sizes import random_game
from noughts.rules import Context
from noughts.variants import FourInARow, Gomoku, Misere, Wild


class Metered(Context):
    """Time that is counted in looks at the clock, so that a slow machine has as much."""

    def __init__(self, seed, looks):
        super().__init__(Random(seed), 1.0)
        self.looks = looks

    def time_left(self):
        self.looks -= 1
        return float(self.looks > 0)


def sized(rules, width, height, run):
    """A new variant, of which nothing is remembered yet."""
    name = f"{rules.__name__}{width}x{height}"
    return type(name, (rules,), {"width": width, "height": height, "run": run})()


def endings(variant, games):
    """The last few positions of random games, where wins and threats are common."""
    rng = Random(1)
    return [b for _ in range(games) for b in list(random_game(variant.start(), rng))[-4:-1]]


def named(value):
    return type(value).__name__ if hasattr(value, "start") else None


class ExactlyFive(Gomoku):
    def lines(self, board):
        return tuple(line for line in super().lines(board) if len(line) == self.run)


class ExactlyFour(ExactlyFive, FourInARow):
    width, height, run = 7, 6, 4


class LargeMisere(Misere):
    width, height, run = 6, 5, 4


class FallingMisere(Misere, FourInARow):
    pass


class LargeWild(Wild):
    width, height, run = 5, 5, 4


class FiveFalling(FourInARow):
    width, height, run = 9, 7, 5
