"""The rules that each `Shape` stands for, in plain Python, to hold a variant against."""

from collections.abc import Sequence
from functools import cache, lru_cache

from noughts.ai._finding import Shape
from noughts.ai._stretches import Stretches
from noughts.rules import EMPTY, Board

THREES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
"""The lines of nine cells that are numbered in reading order."""

_Move = tuple[int, int, str]


def is_won(shape: Shape, rows: Sequence[str], mark: str) -> bool:
    if shape.kind == "nested":
        return _holder("".join(map(_holder, _small_boards(rows)))) == mark
    return Stretches(rows, shape.run, shape.exact).has_line(mark)


def legal_moves(shape: Shape, board: Board) -> list[_Move]:
    """The moves on a board that nobody has won."""
    cells, mark = "".join(board.rows), "XO"[board.turn]
    if shape.kind == "lines":
        grid = _grid(shape.width, shape.height, mark)
        return [move for move, cell in zip(grid, cells, strict=True) if cell == EMPTY]
    if shape.kind == "falling":
        floors = (cells[x :: shape.width].rfind(EMPTY) for x in range(shape.width))
        return [(x, y, mark) for x, y in enumerate(floors) if y >= 0]
    smalls = _small_boards(board.rows)
    choice = [n for n, small in enumerate(smalls) if EMPTY in small and _holder(small) == EMPTY]
    if board.last and (sent := board.last.y % 3 * 3 + board.last.x % 3) in choice:
        choice = [sent]
    return [
        (n % 3 * 3 + i % 3, n // 3 * 3 + i // 3, mark)
        for n in choice
        for i, cell in enumerate(smalls[n])
        if cell == EMPTY
    ]


@lru_cache(2)
def _grid(width: int, height: int, mark: str) -> list[_Move]:
    return [(x, y, mark) for y in range(height) for x in range(width)]


def _small_boards(rows: Sequence[str]) -> list[str]:
    return [
        rows[y][x : x + 3] + rows[y + 1][x : x + 3] + rows[y + 2][x : x + 3]
        for y in (0, 3, 6)
        for x in (0, 3, 6)
    ]


@cache
def _holder(cells: str) -> str:
    lines = (cells[a] for a, b, c in THREES if EMPTY != cells[a] == cells[b] == cells[c])
    return next(lines, EMPTY)
