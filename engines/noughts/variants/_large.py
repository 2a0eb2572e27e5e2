"""Longer lines on larger boards."""

from functools import cache

from noughts.rules import EMPTY, Board, Move, Variant


class FourInARow(Variant):
    """Marks fall. Four in a row wins.

    X moves first. Choose a column, and your mark falls to its lowest empty cell. The first to get
    four in a row, across, down or diagonally, wins. A full board with no line is a draw.
    """

    width, height, run, falls = 7, 6, 4, True

    def moves(self, board: Board) -> list[Move]:
        cells, moves = "".join(board.rows), []
        for column, choices in _columns(self.width, self.height, "XO"[board.turn]):
            if (y := cells[column].rfind(EMPTY)) >= 0:
                moves.append(choices[y])
        return moves


class Gomoku(Variant):
    """Five in a row wins, on 15 by 15.

    X moves first. Take turns to put your mark on any empty cell. The first to get five or more in
    a row, across, down or diagonally, wins. Three in a row with both ends open must be stopped at
    once. A full board with no line is a draw.
    """

    width, height, run = 15, 15, 5


@cache
def _columns(width: int, height: int, mark: str) -> list[tuple[slice, list[Move]]]:
    """For each column, its slice of the joined rows, and a move for each of its cells."""
    return [
        (slice(x, None, width), [Move(x, y, mark) for y in range(height)]) for x in range(width)
    ]
