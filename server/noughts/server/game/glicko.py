"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system".

Written here because the established package misses that example's volatility.
"""

import math
from collections.abc import Callable, Sequence

from msgspec import Struct

_SCALE = 173.7178
_TAU = 0.5
_TAU_SQUARED = _TAU**2
_PRECISION = 1e-6
_UNKNOWN = 350.0


class Glicko(Struct, frozen=True, gc=False):
    rating: float = 1500.0
    deviation: float = _UNKNOWN
    volatility: float = 0.06

    def rested(self, periods: float) -> "Glicko":
        """Less certain, after this many rating periods without a game."""
        grown = math.sqrt(self.deviation**2 + max(0, periods) * (self.volatility * _SCALE) ** 2)
        return Glicko(self.rating, min(grown, _UNKNOWN), self.volatility)

    def after(self, results: Sequence[tuple["Glicko", float]]) -> "Glicko":
        """After one period's games, each an opponent and a score of 1, 0.5 or 0."""
        information = surprise = 0.0
        for opponent, score in results:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(weight * (opponent.rating - self.rating) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        variance = (self.deviation / _SCALE) ** 2
        volatility = self._volatility(variance + 1 / information, surprise / information)
        variance = 1 / (1 / (variance + volatility**2) + information)
        deviation = min(math.sqrt(variance) * _SCALE, _UNKNOWN)
        return Glicko(self.rating + variance * surprise * _SCALE, deviation, volatility)

    def _volatility(self, spread: float, improvement: float) -> float:
        start, surprise = 2 * math.log(self.volatility), improvement**2

        def slope(x: float) -> float:
            variance = math.exp(x)
            total = spread + variance
            return variance * (surprise - total) / (2 * total * total) - (x - start) / _TAU_SQUARED

        if surprise > spread:
            bound = math.log(surprise - spread)
        else:
            bound = start - _TAU
            while slope(bound) < 0:
                bound -= _TAU
        return math.exp(_root(slope, start, bound) / 2)


def _root(function: Callable[[float], float], kept: float, latest: float) -> float:
    """The Illinois method, between two points on either side of the root."""
    at_kept, at_latest = function(kept), function(latest)
    while abs(latest - kept) > _PRECISION:
        guess = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_guess = function(guess)
        if at_guess * at_latest <= 0:
            kept, at_kept = latest, at_latest
        else:
            at_kept /= 2
        latest, at_latest = guess, at_guess
    return kept
