"""Somebody else's plugins. The browser tests install this file as the package `orchard`."""

import os
import time
from pathlib import Path

from noughts.rules import EMPTY, Board, Move, Variant


class Orchard(Variant):
    """Plant <b>beside</b> what is there.

    A plants first, then B. Each tree touches the rock or another tree. Three in a row wins.
    """

    title = "Orchard"
    width, height = 5, 4

    def start(self):
        return Board(self, [".....", "..#..", ".....", "....."])

    def moves(self, board):
        def touches(x, y):
            around = (board[x - 1, y], board[x + 1, y], board[x, y - 1], board[x, y + 1])
            return any(cell not in (None, EMPTY) for cell in around)

        mark = "AB"[board.turn]
        return [Move(x, y, mark) for x, y, _ in super().moves(board) if touches(x, y)]


def reader(board, ctx):
    """Takes the first free cell in reading order."""
    return board.moves[0]


def patient(board, ctx):
    """Thinks until a test lets it go, then plays like the reader."""
    while not Path(os.environ.get("ORCHARD_GATE", ".")).exists():
        time.sleep(0.02)
    return board.moves[0]
