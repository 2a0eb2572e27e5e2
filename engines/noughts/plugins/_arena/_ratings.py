"""Ratings for three engines or more: the Bradley-Terry model, fitted to all their games."""

from collections.abc import Mapping
from math import log, sqrt

from noughts.plugins._arena._elo import Elo
from noughts.plugins._arena._score import Score, Z, total

_SCALE = 400 / log(10)
_PRIOR = (_SCALE / 600) ** 2
"""Ratings are expected within about 600 of the average, which keeps a perfect score's finite."""
_MOST_STEPS = 200


def ratings(scores: Mapping[tuple[int, int], Score]) -> dict[int, Elo]:
    """Rate each engine that has played, so that their average is 0.

    `scores[a, b]` is a's score against b. Each pairing is there once.
    """
    import numpy as np  # Here, because it would slow the start of every other command.

    players = sorted({player for pair, score in scores.items() if score.games for player in pair})
    if not players:
        return {}
    size, row = len(players), {player: index for index, player in enumerate(players)}
    games, points = np.zeros((size, size)), np.zeros(size)
    own: dict[int, list[Score]] = {player: [] for player in players}
    for (a, b), score in scores.items():
        if score.games:
            for player, other, its in ((a, b, score), (b, a, score.reverse())):
                games[row[player], row[other]] = its.independent
                points[row[player]] += its.independent * its.share
                own[player].append(its)

    strength = np.zeros(size)
    for _ in range(_MOST_STEPS):  # Newton's method
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weights = games * chance * (1 - chance)
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1) + _PRIOR) - weights)
        step = covariance @ (points - (games * chance).sum(axis=1) - _PRIOR * strength)
        longest = np.abs(step).max()
        strength += step / max(1.0, longest)
        if longest < 1e-9:
            break

    def rating(player: int) -> Elo:
        index, share = row[player], total(own[player]).share
        # Less the variance of the average itself, which only the prior limits.
        reach = Z * _SCALE * sqrt(covariance[index, index] - 1 / (size * _PRIOR))
        value = _SCALE * float(strength[index])
        return Elo(
            value, value - reach if share > 0 else None, value + reach if share < 1 else None
        )

    return {player: rating(player) for player in players}
