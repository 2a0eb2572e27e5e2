"""What each empty cell is worth to a seat, by the patterns that its mark would make there."""

from functools import cache

import numpy as np

from noughts.ai._compiled_lines import _patterns as p
from noughts.ai._compiled_lines._state import Array

SCALE = 400
"""A score of s stands for an expected result of tanh(s / SCALE)."""
TEMPO = 30

# The columns: worth to the seat to move, worth to the seat that waits, and how early the cell is
# tried by that seat and by its opponent.
_PATTERNS = {
    p.BARE: (1, 1, 4, 2),
    p.OPEN_BARE: (1, 1, 8, 4),
    p.DISTANT: (2, 2, 14, 10),
    p.ONE: (2, 2, 16, 10),
    p.OPEN_ONE: (3, 3, 30, 20),
    p.TWO: (2, 2, 20, 12),
    p.OPEN_TWO: (4, 3, 50, 30),
    p.WIDE_TWO: (5, 4, 65, 40),
    p.WIDEST_TWO: (6, 5, 75, 45),
    p.THREE: (7, 5, 70, 40),
    p.OPEN_THREE: (20, 12, 150, 100),
    p.WIDE_THREE: (25, 15, 180, 130),
    p.FOUR: (20, 14, 120, 90),
    p.OPEN_FOUR: (60, 40, 400, 300),
    p.FIVE: (150, 120, 800, 600),
}
_THREATS = {
    p.TWO_THREES: (150, 30, 200, 100),
    p.FOUR_AND_MORE: (30, 10, 40, 20),
    p.FOUR_AND_THREE: (100, 50, 200, 150),
}


@cache
def tables(falling: bool) -> tuple[Array, Array]:
    """The threat and the four weights of every code."""
    patterns = np.sort(np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15)
    by_pair = np.array([[p.threat(best, second) for second in range(16)] for best in range(16)])
    threats = by_pair[patterns[:, 3], patterns[:, 2]]
    return threats, _rows(_PATTERNS)[patterns].sum(axis=1) + _rows(_THREATS)[threats]


def _rows(weights: dict[int, tuple[int, int, int, int]]) -> Array:
    return np.array([weights.get(index, (0, 0, 0, 0)) for index in range(16)], np.int16)
