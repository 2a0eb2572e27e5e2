"""Longer lines on larger boards."""

from noughts.rules import EMPTY, Board, Move, Variant
from noughts.variants._shortcuts import Falling


class FourInARow(Variant):
    """Marks fall. Four in a row wins.

    X moves first. Choose a column, and your mark falls to its lowest empty cell. The first to get
    four in a row, across, down or diagonally, wins. A full board with no line is a draw.
    """

    width, height, run, falls = 7, 6, 4, True
    _shortcut = Falling()

    def moves(self, board: Board) -> list[Move]:
        cells, mark = "".join(board.rows), "XO"[board.turn]
        floors = (cells[x :: self.width].rfind(EMPTY) for x in range(self.width))
        return [Move(x, y, mark) for x, y in enumerate(floors) if y >= 0]


class Gomoku(Variant):
    """Five in a row wins, on 15 by 15.

    X moves first. Take turns to put your mark on any empty cell. The first to get five or more in
    a row, across, down or diagonally, wins. Three in a row with both ends open must be stopped at
    once. A full board with no line is a draw.
    """

    width, height, run = 15, 15, 5
