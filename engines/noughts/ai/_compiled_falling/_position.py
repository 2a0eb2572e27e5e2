"""A board as the search sees it."""

from functools import cache
from typing import NamedTuple, Self

import numpy as np

from noughts.ai._compiled_falling._grid import Grid, grid_of, playable, safe_moves, signed, threats
from noughts.ai._compiled_falling._kernel import priority
from noughts.ai._compiled_falling._table import Table
from noughts.ai._finding import Shape
from noughts.rules import Board

_DIGITS = (str.maketrans("XO.", "100"), str.maketrans("XO.", "010"))
_ALL = (1 << 64) - 1


class Position(NamedTuple):
    """The marks of the side to move and of its opponent, as bits that Python holds unsigned."""

    shape: Shape
    mine: int = 0
    theirs: int = 0

    @classmethod
    def of(cls, board: Board, shape: Shape) -> Self:
        """The position on `board`."""
        text = "".join(board.rows)
        text = "".join(text[x :: shape.width] for x in reversed(range(shape.width)))
        mine, theirs = (int(text.translate(_DIGITS[s]), 2) for s in (board.turn, 1 - board.turn))
        return cls(shape, mine, theirs)

    @property
    def grid(self) -> Grid:
        return grid_of(self.shape)

    @property
    def empty(self) -> int:
        return self.grid.cells & _ALL & ~(self.mine | self.theirs)

    def after(self, cell: int) -> "Position":
        """The position that the opponent faces after a move."""
        return Position(self.shape, self.theirs, self.mine | 1 << cell)

    def mirrored(self) -> "Position":
        """The same with left and right swapped."""
        height, width = self.shape.height, self.shape.width
        column, mine, theirs = (1 << height) - 1, 0, 0
        for shift in range(0, width * height, height):
            mine = mine << height | self.mine >> shift & column
            theirs = theirs << height | self.theirs >> shift & column
        return Position(self.shape, mine, theirs)

    def canonical(self) -> "Position":
        """The one of this position and its mirror image that stands for both."""
        return min(self, self.mirrored())

    def moves(self) -> list[int]:
        """The cells that may be taken."""
        return _listed(playable(self.grid, self.empty))

    def wins(self) -> list[int]:
        """The moves that win at once."""
        return _listed(threats(self.grid, self.mine, playable(self.grid, self.empty)))

    def blocks(self) -> list[int]:
        """The moves that take a cell with which the opponent would win."""
        return _listed(threats(self.grid, self.theirs, playable(self.grid, self.empty)))


class Root:
    """A position with no win in one, and the safe moves from it, the most promising first."""

    def __init__(self, position: Position) -> None:
        grid, empty, weights = position.grid, position.empty, cell_weights(position.shape)
        dangers = threats(grid, position.theirs, empty)
        made = {
            cell: threats(grid, position.mine | 1 << cell, empty ^ 1 << cell)
            for cell in _listed(safe_moves(grid, empty, dangers))
        }
        self.position = position
        self.left = empty.bit_count()
        self.dangers = signed(dangers)
        self.made = {cell: signed(cells) for cell, cells in made.items()}
        self.moves = sorted(
            made, key=lambda cell: -priority(grid, empty ^ 1 << cell, made[cell]) - weights[cell]
        )


@cache
def cell_weights(shape: Shape) -> Table:
    """For each cell, how many windows hold it."""
    grid, weights = grid_of(shape), np.zeros(64, np.int64)
    for step, windows in zip(grid.steps, grid.windows, strict=True):
        for start in _listed(windows & _ALL):
            weights[start : start + step * grid.run : step] += 1
    return weights


def _listed(cells: int) -> list[int]:
    found = []
    while cells:
        found.append(cells.bit_length() - 1)
        cells ^= 1 << found[-1]
    return found
