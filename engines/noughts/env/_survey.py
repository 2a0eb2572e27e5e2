"""What a variant's games contain. A variant does not declare its marks, so some games are played.

Saved policies depend on the result: any change to which games are played can change an encoding.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from noughts.rules import EMPTY, Board, Cell


class Survey(NamedTuple):
    placed: tuple[str, str]
    """The marks that each seat may place, sorted."""
    marks: str
    """Those, and every other mark that stands on a board, sorted."""
    choice: bool
    """Whether a cell ever offers more than one mark."""
    by_column: bool
    """Whether marks fall, and a column never offers more than one cell."""
    alternates: bool
    """Whether every move fills one cell and passes the turn, so that a count tells the seat."""
    memo_cells: int
    """The most cells that a memo names."""


def survey(start: Board) -> Survey:
    placed = set[str](), set[str]()
    marks, choice, by_column, alternates = set[str](), False, start.variant.falls, True
    remembered = 0
    for board, after in _random_moves(start):
        cells = {move[:2] for move in board.moves}
        placed[board.turn].update(move.mark for move in board.moves)
        marks.update(*board.rows, *after.rows)
        choice |= len(cells) < len(set(board.moves))
        by_column = by_column and len({x for x, _ in cells}) == len(cells)
        alternates &= after.turn != board.turn and _empty(after) == _empty(board) - 1
        remembered = max(remembered, len(memo_cells(after)))
    first, second, every = ("".join(sorted(s - {EMPTY})) for s in (*placed, marks.union(*placed)))
    return Survey((first, second), every, choice, by_column, alternates, remembered)


def memo_cells(board: Board) -> list[Cell]:
    """The memo, if it is a cell or a move or a tuple of either. Any other has no cells."""
    if not isinstance(memo := board.memo, tuple):
        return []
    cells = []
    for item in memo if memo and isinstance(memo[0], tuple) else [memo]:
        match item:
            case (int(x), int(y)) | (int(x), int(y), str()) if board[x, y] is not None:
                cells.append((x, y))
            case _:
                return []
    return cells


def _random_moves(start: Board) -> Iterator[tuple[Board, Board]]:
    """Boards before and after a move, the same in every process and version of Python."""
    rng, board = Random(0), start
    for _ in range(min(1_000, max(10, 100_000 // len("".join(start.rows))))):
        # Sorted, because a variant may list its moves from a set. Only `random` is sure to last.
        after = board.play(sorted(board.moves)[int(rng.random() * len(board.moves))])
        yield board, after
        board = start if after.outcome else after


def _empty(board: Board) -> int:
    return "".join(board.rows).count(EMPTY)
