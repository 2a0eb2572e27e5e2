"""The Elo difference between two engines, from pairs of games with the seats swapped."""

from collections.abc import Sequence
from math import log10, sqrt
from typing import NamedTuple

from noughts.plugins._arena._score import Z

_LEAST_SPREAD = 1.0
"""Pairs that all ended alike have no variance, yet the next one may differ. So their squared
deviations are taken to add up to at least this: that of one lost pair among won ones."""


class Elo(NamedTuple):
    """An estimate and its 95% interval. `None` is no limit, or for `value` a score of 0 or 100%."""

    value: float | None
    low: float | None
    high: float | None

    def reverse(self) -> "Elo":
        value, low, high = (None if each is None else 0.0 - each for each in self)
        return Elo(value, high, low)


class Pairs(NamedTuple):
    """How many pairs of games scored 0, 1/4, 1/2, 3/4 and 1. All but `size` need at least one."""

    counts: Sequence[int]
    weight: float = 1.0
    """The share of them that are not repeats."""

    @property
    def size(self) -> float:
        return sum(self.counts) * self.weight

    @property
    def mean(self) -> float:
        return sum(i * n for i, n in enumerate(self.counts)) / (4 * sum(self.counts))

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        mean = self.mean
        spread = self.weight * sum(n * (i / 4 - mean) ** 2 for i, n in enumerate(self.counts))
        return sqrt(max(spread, _LEAST_SPREAD)) / self.size

    @property
    def elo(self) -> Elo:
        mean, reach = self.mean, Z * self.error
        return Elo(_elo(mean), _elo(mean - reach), _elo(mean + reach))


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def _elo(score: float) -> float | None:
    return 400 * log10(score / (1 - score)) if 0 < score < 1 else None
