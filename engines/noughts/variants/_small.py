"""The games on three by three."""

from noughts.rules import Board, Move, Outcome, Variant
from noughts.variants._shortcuts import Remembered


class Classic(Variant):
    """Three in a row wins.

    X moves first. Take turns to put your mark on an empty cell. The first to get three in a row,
    across, down or diagonally, wins. A full board with no line is a draw.
    """

    _shortcut = Remembered()


class Misere(Variant):
    """Three in a row loses.

    X moves first. Take turns to put your mark on an empty cell. Whoever gets three of their own
    in a row loses, so leave your opponent no other choice. A full board with no line is a draw.
    """

    title = "Misère"
    _shortcut = Remembered()

    def outcome(self, board: Board) -> Outcome | None:
        end = super().outcome(board)
        if end is None or end.winner is None:
            return end
        return Outcome(1 - end.winner, end.lines)


class Wild(Variant):
    """Place X or O. Whoever completes a line wins.

    On each turn, choose either mark and put it on an empty cell. Whoever completes three equal
    marks in a row wins, no matter who placed the other two. A full board with no line is a
    draw.
    """

    _shortcut = Remembered()

    def moves(self, board: Board) -> list[Move]:
        return [Move(x, y, mark) for x, y, _ in super().moves(board) for mark in "XO"]


class WildMisere(Wild, Misere):
    """Place X or O. Whoever completes a line loses.

    On each turn, choose either mark and put it on an empty cell. Whoever completes three equal
    marks in a row loses. A full board with no line is a draw.
    """

    title = "Wild misère"
    _shortcut = Remembered()


class Notakto(Misere):
    """Both place X. Whoever completes a line loses.

    Take turns to put an X on an empty cell. Whoever completes three in a row loses. There are no
    draws.
    """

    _shortcut = Remembered()

    def moves(self, board: Board) -> list[Move]:
        return [Move(x, y, "X") for x, y, _ in super().moves(board)]
