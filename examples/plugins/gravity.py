from noughts.rules import EMPTY, Board, Move, Variant


class Gravity(Variant):
    """Marks fall. Three in a row wins.

    Choose a column, and your mark falls to its lowest empty cell.
    """

    width, height, run, falls = 4, 3, 3, True

    def moves(self, board: Board) -> list[Move]:
        return [m for m in super().moves(board) if board[m.x, m.y + 1] != EMPTY]
