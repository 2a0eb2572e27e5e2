"""What is known of every small board, in tables that its code indexes.

A code has a digit in base 3 for each cell: 0 if it is empty, 1 for X and 2 for O. A set of cells,
or of small boards, has a bit for each in reading order.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noughts.ai._shape_rules import THREES

# Both are fitted to the results of the search's games against itself.
_LINE_WORTH = (1.0, 2.4, 7.0)
"""Of a line that is still open to a seat, by how many marks the seat has in it."""
_NOBODY = 12.0
"""The same measure of the chance that nobody wins the board."""


class SmallBoards(NamedTuple):
    cells: NDArray[np.int16]
    """By code, three sets: the cells on which X wins, those on which O does, and all in play."""
    chances: NDArray[np.float32]
    """By seat and code, how likely the seat is to win the board. Only a won board has 1."""
    lines: NDArray[np.int16]
    """By set, the members that would give it a line. If it has one, that is all of them."""


@cache
def small_boards() -> SmallBoards:
    sets, bits = np.arange(512), 1 << np.arange(9)
    has_line = np.any([sets & bits[list(t)].sum() == bits[list(t)].sum() for t in THREES], axis=0)
    lines = has_line[sets[:, None] | bits] @ bits
    digits = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
    held = np.stack([(digits == mark) @ bits for mark in (1, 2)], axis=1)
    won = has_line[held]
    in_play = np.where(won.any(axis=1), 0, (digits == 0) @ bits)
    counts = np.stack([(digits[:, THREES] == mark).sum(axis=2) for mark in (1, 2)], axis=1)
    worth = (np.array([*_LINE_WORTH, 0])[counts] * (counts[:, ::-1] == 0)).sum(axis=2)
    chances = worth / (worth.sum(axis=1, keepdims=True) + _NOBODY)
    return SmallBoards(
        np.column_stack([lines[held] & in_play[:, None], in_play]).astype(np.int16, order="C"),
        np.where(won.any(axis=1, keepdims=True), won, chances).T.astype(np.float32, order="C"),
        lines.astype(np.int16),
    )
