"""Nine small boards that make one large one."""

from functools import cache
from itertools import compress

from noughts.rules import EMPTY, Board, Move, Outcome, Region, Variant

# Small boards, and the cells of each, are numbered 0 to 8 in reading order.
_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_CORNERS = tuple((x, y) for y in (0, 3, 6) for x in (0, 3, 6))
_PLACES = tuple((slice(x, x + 3), y) for x, y in _CORNERS)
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

    def moves(self, board: Board) -> list[Move]:
        last, rows, choices = board.last, board.rows, _MOVES["XO"[board.turn]]
        if last:
            small = last.y % 3 * 3 + last.x % 3
            if free := _free(_cells(rows, small)):
                return [*compress(choices[small], free)]
        moves: list[Move] = []
        for small in range(9):
            moves += compress(choices[small], _free(_cells(rows, small)))
        return moves

    def outcome(self, board: Board) -> Outcome | None:
        last, rows = board.last, board.rows
        if last and not _holder(_cells(rows, last.y // 3 * 3 + last.x // 3)):
            return None
        held = [_holder(_cells(rows, small)) or EMPTY for small in range(9)]
        if not _holder("".join(held)):
            return None
        lines = tuple(
            tuple((_CORNERS[small][0] + 1, _CORNERS[small][1] + 1) for small in (a, b, c))
            for a, b, c in _LINES
            if EMPTY != held[a] == held[b] == held[c]
        )
        return Outcome(board._mover, lines)

    def regions(self, board: Board) -> list[Region]:
        rows = board.rows
        return [Region(x, y, 3, 3, _holder(_cells(rows, i))) for i, (x, y) in enumerate(_CORNERS)]


def _cells(rows: tuple[str, ...], small: int) -> str:
    columns, y = _PLACES[small]
    return f"{rows[y][columns]}{rows[y + 1][columns]}{rows[y + 2][columns]}"


@cache
def _holder(cells: str) -> str | None:
    return next((cells[a] for a, b, c in _LINES if EMPTY != cells[a] == cells[b] == cells[c]), None)


@cache
def _free(cells: str) -> tuple[bool, ...]:
    """Which cells of a small board may be taken. It is empty if the board is closed."""
    return () if _holder(cells) or EMPTY not in cells else tuple(cell == EMPTY for cell in cells)
