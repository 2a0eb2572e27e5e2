"""Games of `infinite` and `morris` for tests to play, as the cells of their moves."""

from noughts.rules import Board, Variant

# X's fourth mark removes the one at (0, 0). Nobody has a line.
INFINITE_VANISHES = [(0, 0), (1, 0), (2, 0), (1, 1), (1, 2), (0, 2), (2, 1)]
# X's fourth mark completes the right column as its first one goes.
INFINITE_X_WINS = [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (0, 2), (2, 2)]
# Seven cells taken in a ring. The board after the sixth move comes back every 14 moves.
_RING = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2), (0, 2), (0, 1)]
INFINITE_REPEATS = (_RING * 5)[:34]

# X has (0, 0), (2, 0) and (1, 2). O has (1, 0), (0, 1) and (2, 1). X is to lift a mark.
MORRIS_PLACED = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 2), (2, 1)]
# X slides to the bottom left, O to the centre, and so completes the middle row.
MORRIS_O_WINS = [*MORRIS_PLACED, (1, 2), (0, 2), (1, 0), (1, 1)]
_THERE_AND_BACK = [(1, 2), (0, 2), (2, 1), (2, 2), (0, 2), (1, 2), (2, 2), (2, 1)]
MORRIS_REPEATS = [*MORRIS_PLACED, *_THERE_AND_BACK * 2]


def moves_of(variant, cells):
    """The moves on those cells, in a variant that offers one move for a cell."""
    board = variant.start()
    moves = []
    for cell in cells:
        moves += [move for move in board.moves if move[:2] == cell]
        board = board.play(moves[-1])
    return moves


class Doubled(Variant):
    """After X's first move, each turn is two moves."""

    def play(self, board, move):
        after = super().play(board, move)
        marks = sum(cell in "XO" for cell in str(after))
        return Board(self, after.rows, (marks + 1) // 2 % 2, move)
