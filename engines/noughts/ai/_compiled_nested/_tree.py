"""One board as the compiled search holds it, and the scores of its moves."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from noughts.ai._compiled_nested import _kernel as k
from noughts.ai._compiled_nested._small_boards import small_boards
from noughts.rules import Board, Move

_BETWEEN_LOOKS = 6_000
"""About a millisecond's positions."""
_COST_OF_A_CALL = 50
"""In positions."""
_DIGITS = str.maketrans(".XO", "012")

Table = NDArray[np.int64]


class TimeUp(Exception):
    """Ends a search."""


def empty_table(entries: int) -> Table:
    """Room for what has been shown of positions. `entries` is a power of 2."""
    return np.full((entries, 2), 0, np.int64)


@cache
def lasting_table() -> Table:
    """8 MB that is kept between searches, so that each learns from those of the same game."""
    return empty_table(1 << 19)


def warm_up() -> None:
    """Compile or load the two functions that Python calls, and fill the tables."""
    stack, known = np.zeros((k.ROWS, k.COLUMNS), np.int64), small_boards()
    k.play(stack, k.ROOT, 0, known.cells, known.chances)
    k.advance(stack, *known, lasting_table())


class Tree:
    def __init__(self, board: Board, table: Table) -> None:
        self._board, self._table, self._known = board, table, small_boards()
        self._time_left: Callable[[], float] = lambda: 1.0
        self._stack = np.zeros((k.ROWS, k.COLUMNS), np.int64)
        rows = [row.translate(_DIGITS) for row in board.rows]
        codes = [
            int("".join(row[x : x + 3] for row in rows[y : y + 3])[::-1], 3)
            for y in (0, 3, 6)
            for x in (0, 3, 6)
        ]
        in_play = self._known.cells[codes, k.IN_PLAY].tolist()
        self.marks = 81 - "".join(rows).count("0")
        self.open_cells: int = sum(cells.bit_count() for cells in in_play)
        """The most moves that the game can still last."""
        root = self._stack[k.ROOT]
        root[:9] = codes
        root[k.OPEN], root[k.OPEN_CELLS] = _set_of(in_play), self.open_cells
        root[k.SEAT], root[k.MARKS] = board.turn, self.marks
        for seat, chances in enumerate(self._known.chances[:, codes].tolist()):
            root[k.TAKEN + seat] = _set_of([chance == 1 for chance in chances])
            root[k.HOPES + seat] = _set_of(chances)

    def watch(self, time_left: Callable[[], float]) -> None:
        """From now on, raise `TimeUp` when the time is gone."""
        self._time_left = time_left
        self._stack[0, k.QUOTA] = 0

    def wins(self) -> list[Move]:
        root, seat = self._stack[k.ROOT], self._board.turn
        deciding = int(self._known.lines[root[k.TAKEN + seat]])
        cells = self._known.cells[root[:9], seat].tolist()
        places = ((move, *divmod(_number(move), 9)) for move in self._board.moves)
        return [
            move for move, small, cell in places if deciding >> small & cells[small] >> cell & 1
        ]

    def score(self, move: Move, depth: int, alpha: int = -k.WON, beta: int = k.WON) -> int:
        """The worth of a move that does not win at once, exact if between `alpha` and `beta`."""
        stack, known = self._stack, self._known
        k.play(stack, k.ROOT, _number(move), known.cells, known.chances)
        stack[k.ROOT + 1, k.DEPTH : k.BETA + 1] = depth - 1, -beta, -alpha
        stack[0, k.ROW] = k.ROOT + 1
        stack[0, k.QUOTA] -= _COST_OF_A_CALL
        while not k.advance(stack, *known, self._table):
            if self._time_left() <= 0:
                raise TimeUp
            stack[0, k.QUOTA] = _BETWEEN_LOOKS
        return int(stack[0, k.RESULT])


def _number(move: Move) -> int:
    return (move.y // 3 * 3 + move.x // 3) * 9 + move.y % 3 * 3 + move.x % 3


def _set_of(members: list[float]) -> int:
    return sum(1 << index for index, member in enumerate(members) if member)
