"""Variants that an encoding could get wrong."""

from noughts.rules import EMPTY, Board, Move, Variant
from noughts.variants import FourInARow


class Rocks(Variant):
    """Marks that are not X and O, a blocked cell, and moves in an order that varies by process."""

    width, height = 4, 2

    def start(self):
        return Board(self, [".#..", "...."])

    def moves(self, board):
        return list({Move(x, y, "🐑é"[board.turn]) for x, y, _ in super().moves(board)})


class Numbers(Variant):
    """One seat has the odd numbers and the other the even ones, and each is played once."""

    def moves(self, board):
        unused = set(("13579", "2468")[board.turn]).difference(*board.rows)
        return [Move(x, y, mark) for x, y, _ in super().moves(board) for mark in unused]


class Shelf(Variant):
    """Marks fall, but one column has two places to land."""

    falls = True

    def start(self):
        return Board(self, ["...", ".#.", "..."])

    def moves(self, board):
        return [m for m in super().moves(board) if board[m.x, m.y + 1] != EMPTY]


class _TwoAtATime(Board):
    def play(self, move):
        after = super().play(move)
        placed = 9 - "".join(after.rows).count(EMPTY)
        return _TwoAtATime(self.variant, after.rows, 1 - placed // 2 % 2, after.last)


class Doubles(Variant):
    """Seat 1 begins, and each seat moves twice."""

    def start(self):
        return _TwoAtATime(self, ["..."] * 3, 1)

    def outcome(self, board):
        end = super().outcome(board)
        return end and end._replace(winner="XO".index(board.last.mark))


class Secret(FourInARow):
    """A third mark, in a position that random games do not reach."""

    def moves(self, board):
        if "".join(board.rows) == "......O......X" * 3:
            return [*super().moves(board), Move(0, 5, "*")]
        return super().moves(board)
