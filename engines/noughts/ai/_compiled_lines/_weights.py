"""What each empty cell is worth to a seat, by the patterns that its mark would make there.

The worths are a logistic regression on the outcomes of this search's games against itself, and the
priorities one on the moves that it chose, in hundredths of a logit. Patterns overlap, so a single
number means little. Those that the games had no examples of are set between their neighbours.
"""

from functools import cache
from math import tanh

import numpy as np

from noughts.ai._compiled_lines import _patterns as p
from noughts.ai._compiled_lines._state import Array
from noughts.ai._finding import Shape

_TEMPO = 238

# The columns: worth to the seat to move, worth to the seat that waits, and how early the cell is
# tried by that seat and by its opponent.
_PATTERNS = {
    p.BARE: (2, 2, -46, -2),
    p.OPEN_BARE: (-1, -1, -25, -8),
    p.DISTANT: (0, 0, -20, -3),
    p.ONE: (3, 2, -34, -22),
    p.OPEN_ONE: (5, 3, -12, -21),
    p.TWO: (4, 4, -53, -46),
    p.OPEN_TWO: (6, 5, 10, -21),
    p.WIDE_TWO: (14, 13, 73, 15),
    p.WIDEST_TWO: (9, 6, 166, 55),
    p.THREE: (25, 28, 77, 23),
    p.OPEN_THREE: (108, 83, 262, 165),
    p.WIDE_THREE: (78, 66, 434, 293),
    p.FOUR: (168, 142, 289, 234),
    p.OPEN_FOUR: (200, 150, 600, 500),
    p.FIVE: (400, 300, 900, 800),
}
# What is added for a cell's two strongest patterns together.
_PAIRS = {
    (p.TWO, p.TWO): (-8, -1, 20, 12),
    (p.OPEN_TWO, p.TWO): (8, 13, 4, 32),
    (p.OPEN_TWO, p.OPEN_TWO): (22, 9, 37, -10),
    (p.WIDE_TWO, p.TWO): (2, 1, 26, 11),
    (p.WIDE_TWO, p.OPEN_TWO): (24, 14, 68, 15),
    (p.WIDE_TWO, p.WIDE_TWO): (30, 22, 66, 10),
    (p.WIDEST_TWO, p.TWO): (4, 6, 7, 16),
    (p.WIDEST_TWO, p.OPEN_TWO): (33, 20, 61, 21),
    (p.WIDEST_TWO, p.WIDE_TWO): (37, 36, 49, 18),
    (p.WIDEST_TWO, p.WIDEST_TWO): (54, 42, -11, -23),
    (p.THREE, p.TWO): (-4, 0, 50, 14),
    (p.THREE, p.OPEN_TWO): (26, 12, 92, 47),
    (p.THREE, p.WIDE_TWO): (57, 31, 95, 36),
    (p.THREE, p.WIDEST_TWO): (52, 23, 64, 31),
    (p.THREE, p.THREE): (28, 8, 133, 12),
    (p.OPEN_THREE, p.TWO): (-8, -10, 40, 8),
    (p.OPEN_THREE, p.OPEN_TWO): (86, 18, 136, 34),
    (p.OPEN_THREE, p.WIDE_TWO): (121, 32, 137, 62),
    (p.OPEN_THREE, p.WIDEST_TWO): (126, 26, 44, 33),
    (p.OPEN_THREE, p.THREE): (65, 7, 98, 47),
    (p.OPEN_THREE, p.OPEN_THREE): (44, 21, 50, 77),
    (p.WIDE_THREE, p.TWO): (2, 11, 6, 1),
    (p.WIDE_THREE, p.OPEN_TWO): (118, 32, 83, 61),
    (p.WIDE_THREE, p.WIDE_TWO): (224, 89, 70, 51),
    (p.WIDE_THREE, p.WIDEST_TWO): (255, 106, -26, 36),
    (p.WIDE_THREE, p.THREE): (159, 60, 18, 36),
    (p.WIDE_THREE, p.OPEN_THREE): (-38, 3, -43, 0),
    (p.WIDE_THREE, p.WIDE_THREE): (-51, 50, -136, -44),
    (p.FOUR, p.TWO): (-6, 12, 42, 27),
    (p.FOUR, p.OPEN_TWO): (112, 112, 89, 105),
    (p.FOUR, p.WIDE_TWO): (212, 166, 90, 153),
    (p.FOUR, p.WIDEST_TWO): (188, 126, 10, 127),
    (p.FOUR, p.THREE): (121, 135, 79, 121),
    (p.FOUR, p.OPEN_THREE): (-22, 380, 100, 222),
    (p.FOUR, p.WIDE_THREE): (17, 450, 12, 136),
}

# Where marks fall, `_estimate` adds a worth for the rows that the winning cells are on.
_FALLING_TEMPO = 24
_FALLING_PATTERNS = {
    p.BARE: (3, 3, 16, 3),
    p.OPEN_BARE: (4, 4, 53, 79),
    p.DISTANT: (4, 4, 53, 79),
    p.ONE: (4, 4, 41, 74),
    p.OPEN_ONE: (5, 5, 76, 87),
    p.TWO: (4, 5, 29, 70),
    p.OPEN_TWO: (6, 6, 112, 100),
    p.WIDE_TWO: (9, 4, 148, 134),
    p.WIDEST_TWO: (7, 8, 182, 158),
    p.THREE: (13, 9, 68, 80),
    p.OPEN_THREE: (17, 19, 127, 125),
    p.WIDE_THREE: (25, 19, 161, 147),
    p.FOUR: (48, 45, 100, 127),
    p.OPEN_FOUR: (74, 73, 186, 277),
    p.FIVE: (37, 52, 900, 800),
}


def expectation(score: int, shape: Shape) -> float:
    """The result to be expected from an estimate, between -1 and 1."""
    # The weights are for five in a row. A longer line is so easily stopped that most leads fade.
    return tanh(score / (1000 if shape.run <= 5 else 3000))


@cache
def tables(falling: bool) -> tuple[Array, Array, int]:
    """The threat and the four weights of every code, and the worth of being the seat to move."""
    patterns = np.sort(np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15)
    strongest = patterns[:, 3], patterns[:, 2]
    threats = np.array([[p.threat(best, second) for second in range(16)] for best in range(16)])
    singles, pairs = np.zeros((16, 4), np.int16), np.zeros((16, 16, 4), np.int16)
    for pattern, weights in (_FALLING_PATTERNS if falling else _PATTERNS).items():
        singles[pattern] = weights
    for pair, weights in ({} if falling else _PAIRS).items():
        pairs[pair] = weights
    tempo = _FALLING_TEMPO if falling else _TEMPO
    return threats[strongest], singles[patterns].sum(axis=1) + pairs[strongest], tempo
