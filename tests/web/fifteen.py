"""Plugins with many marks and many cells, for the browser tests."""

from noughts.rules import Move, Variant


class Fifteen(Variant):
    """Each number is played once, and only 5 may take the centre."""

    def moves(self, board):
        unused = [mark for mark in self.numbers(board) if mark not in "".join(board.rows)]
        cells = [(x, y) for x, y, _ in super().moves(board)]
        return [
            Move(*cell, mark) for cell in cells for mark in unused if cell != (1, 1) or mark == "5"
        ]

    def numbers(self, board):
        return "123456789"


class Parity(Fifteen):
    """The first player has the odd numbers, and the second the even ones."""

    def numbers(self, board):
        return ("13579", "2468")[board.turn]


class Field(Variant):
    """Too wide for every column to have its number."""

    width, height, run = 26, 12, 5
