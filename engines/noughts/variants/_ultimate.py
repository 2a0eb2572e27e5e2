"""Nine small boards that make one large one."""

from functools import cache

from noughts.rules import EMPTY, Board, Move, Outcome, Region, Variant
from noughts.variants._shortcuts import Nested

# Small boards, and the cells of each, are numbered 0 to 8 in reading order.
_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_CORNERS = tuple((x, y) for y in (0, 3, 6) for x in (0, 3, 6))
_MOVES = {
    mark: [[Move(x + i % 3, y + i // 3, mark) for i in range(9)] for x, y in _CORNERS]
    for mark in "XO"
}


class Ultimate(Variant):
    """Win three boards in a row. Your cell picks the next board.

    Three in a row wins a small board, and three small boards in a row win the game. A small board
    that fills up with no line counts for nobody. If every small board is won or full and nobody
    has three in a row, the game is a draw, whoever has won more of them.

    X starts anywhere. The cell that you take sends your opponent to the matching small board: take
    a top right cell, and they must play in the top right board. A board that is won or full is
    closed, and whoever is sent there may play in any open board.
    """

    width, height, uses_last = 9, 9, True
    _shortcut = Nested(_LINES, _MOVES)

    def moves(self, board: Board) -> list[Move]:
        last = board.last
        sent = _moves_in(board, last.y % 3 * 3 + last.x % 3) if last else []
        return sent or [move for small in range(9) for move in _moves_in(board, small)]

    def outcome(self, board: Board) -> Outcome | None:
        last = board.last
        if last and not _holder(_cells(board, last.y // 3 * 3 + last.x // 3)):
            return None
        held = [_holder(_cells(board, small)) for small in range(9)]
        lines = tuple(
            tuple((_CORNERS[small][0] + 1, _CORNERS[small][1] + 1) for small in (a, b, c))
            for a, b, c in _LINES
            if held[a] and held[a] == held[b] == held[c]
        )
        return Outcome(board._mover, lines) if lines else None

    def regions(self, board: Board) -> list[Region]:
        return [Region(x, y, 3, 3, _holder(_cells(board, i))) for i, (x, y) in enumerate(_CORNERS)]


def _cells(board: Board, small: int) -> str:
    x, y = _CORNERS[small]
    rows = board.rows
    return rows[y][x : x + 3] + rows[y + 1][x : x + 3] + rows[y + 2][x : x + 3]


@cache
def _holder(cells: str) -> str | None:
    return next((cells[a] for a, b, c in _LINES if EMPTY != cells[a] == cells[b] == cells[c]), None)


def _moves_in(board: Board, small: int) -> list[Move]:
    cells = _cells(board, small)
    if _holder(cells):
        return []
    moves = _MOVES["XO"[board.turn]][small]
    return [move for move, cell in zip(moves, cells, strict=True) if cell == EMPTY]
