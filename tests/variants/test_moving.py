"""The rules of `infinite` and `morris`. tests/ai has their sizes and values."""

from collections import Counter

from noughts.rules import Board, Outcome
from noughts.variants import Infinite, Morris
from tests.rules.boards import played
from tests.support.moving import INFINITE_VANISHES, INFINITE_X_WINS, MORRIS_O_WINS, MORRIS_PLACED


def cells(board):
    return {move[:2] for move in board.moves}


def test_the_number_of_ways_to_play_the_first_nine_moves_of_infinite():
    ways, sizes = Counter([Infinite().start()]), []
    for _ in range(8):
        following = Counter()
        for board, count in ways.items():
            for move in board.moves:
                following[board.play(move)] += count
        ways = following
        sizes.append(ways.total())
    sizes.append(sum(count * len(board.moves) for board, count in ways.items()))
    assert sizes == [9, 72, 504, 3_024, 15_120, 54_720, 148_176, 396_576, 1_059_984]


def test_the_cell_of_the_mark_that_goes_is_free_only_after_that_move():
    assert (0, 0) not in cells(played(Infinite(), *INFINITE_VANISHES[:6]))
    board = played(Infinite(), *INFINITE_VANISHES)
    assert board.rows == (".OX", ".OX", "OX.")
    assert (0, 0) in cells(board)


def test_the_mark_that_goes_is_no_part_of_a_line():
    assert played(Infinite(), *INFINITE_X_WINS).outcome == Outcome(0, (((2, 0), (2, 1), (2, 2)),))
    board = played(Infinite(), (0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 2), (2, 0))
    assert (board.rows, board.outcome) == ((".XX", "OO.", "X.O"), None)


def test_only_your_own_marks_that_can_move_may_be_lifted():
    board = Board(Morris(), ["XO.", "OOX", "X.."])
    assert cells(board) == {(2, 1), (0, 2)}


def test_a_lifted_mark_goes_one_step_along_one_of_the_eight_lines():
    assert cells(played(Morris(), *MORRIS_PLACED, (0, 0))) == {(1, 1)}
    assert cells(played(Morris(), *MORRIS_PLACED, (1, 2))) == {(0, 2), (1, 1), (2, 2)}
    assert cells(Board(Morris(), [".X.", "...", "..."], memo=(1, 0))) == {(0, 0), (1, 1), (2, 0)}


def test_a_slide_that_completes_a_line_wins_and_the_cell_it_left_does_not_count():
    board = played(Morris(), *MORRIS_O_WINS)
    assert (board.rows, board.outcome.winner) == (("X.X", "OOO", "X.."), 1)
    slid = played(Morris(), (0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 2), (1, 0), (2, 0))
    assert (slid.rows, slid.outcome) == (("X.X", "OO.", "X.O"), None)
