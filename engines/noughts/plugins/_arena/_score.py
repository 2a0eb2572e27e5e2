"""Wins, draws and losses, and how sure their share of the points is."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
"""How many standard errors a 95% interval reaches to each side."""


@dataclass(frozen=True)
class Score:
    wins: int
    draws: int
    losses: int
    sample: float | None = None
    """How many independent games these are worth, if some were only repeats of others."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def independent(self) -> float:
        return self.games if self.sample is None else self.sample

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float:
        """Of the points on offer. It needs at least one game, as `interval` does."""
        return self.points / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. Draws lower the true variance, so with them it is wide."""
        z, n, p = Z, self.independent, self.share
        middle, reach = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        scale = 1 + z * z / n
        return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)

    def reverse(self) -> "Score":
        """The same games, for the opponent."""
        return Score(self.losses, self.draws, self.wins, self.sample)


def total(scores: Iterable[Score]) -> Score:
    parts = [score for score in scores if score.games]
    games, sample = sum(part.games for part in parts), None
    if any(part.sample is not None for part in parts):
        # Kish's effective sample size: a repeated game weighs more, but tells nothing more.
        sample = games**2 / sum(part.games**2 / part.independent for part in parts)
    wins, losses = sum(part.wins for part in parts), sum(part.losses for part in parts)
    return Score(wins, games - wins - losses, losses, sample)
