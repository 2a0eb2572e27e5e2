from random import Random

import pytest

from noughts.rules import EMPTY, Board, Context, IllegalMove, Move, Outcome, Variant
from noughts.variants import Classic, FourInARow, Gomoku, Misere, Ultimate, Wild
from tests.rules.boards import drawn, played


def test_playing_returns_a_new_board_and_leaves_the_old_one():
    start = Classic().start()
    after = start.play(Move(2, 0, "X"))
    assert (after.rows, after.turn, after.last) == (("..X", "...", "..."), 1, Move(2, 0, "X"))
    assert (start.rows, start.turn, start.last) == (("...",) * 3, 0, None)


@pytest.mark.parametrize("attribute", ["rows", "turn", "last", "moves", "outcome", "variant"])
def test_a_board_cannot_be_changed(attribute):
    with pytest.raises(AttributeError):
        setattr(Classic().start(), attribute, None)


def test_cells_off_the_board_are_none_and_do_not_wrap():
    board = drawn(Classic(), "..X/.../...")
    assert (board[2, 0], board[0, 0]) == ("X", EMPTY)
    assert [board[cell] for cell in [(-1, 0), (3, 0), (0, -1), (0, 3)]] == [None] * 4


@pytest.mark.parametrize(
    ("board", "move", "cause"),
    [
        (drawn(Classic(), "X../.../..."), Move(0, 0, "O"), "already taken"),
        (Classic().start(), Move(3, 0, "X"), "off the 3 by 3 board"),
        (Classic().start(), Move(-1, 0, "X"), "off the 3 by 3 board"),
        (Classic().start(), Move(0, 0, "O"), "must be X, not 'O'"),
        (Wild().start(), Move(0, 0, "Z"), "must be X or O"),
        (FourInARow().start(), Move(0, 0, "X"), "do not allow"),
        (drawn(Classic(), "XXX/OO./..."), Move(2, 1, "O"), "game is over"),
        (Classic().start(), (0, 0), "is not a Move"),
        (Classic().start(), None, "is not a Move"),
    ],
)
def test_an_illegal_move_says_why(board, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        board.play(move)


def test_anything_equal_to_a_legal_move_is_played_as_that_move():
    last = Classic().start().play((1.0, True, "X")).last
    assert repr(last) == "Move(x=1, y=1, mark='X')"


def test_the_order_of_moves_does_not_matter_to_equality():
    one, other = (
        played(Classic(), (0, 0), (1, 1), (2, 2)),
        played(Classic(), (2, 2), (1, 1), (0, 0)),
    )
    assert len({one, other}) == 1
    assert one != Board(Misere(), one.rows, one.turn)
    assert one != Board(Classic(), one.rows, 0)


def test_the_last_move_matters_where_the_variant_says_so():
    board = played(Ultimate(), (4, 4))
    assert board != Board(Ultimate(), board.rows, board.turn, Move(0, 0, "X"))


def test_a_full_board_is_a_draw_though_the_hook_says_nothing():
    board = drawn(Classic(), "XOX/XOO/OXX")
    assert Variant().outcome(board) is None
    assert (board.outcome, board.moves) == (Outcome(None), ())


def test_two_lines_at_once_are_one_win():
    end = drawn(Classic(), ".XX/XOO/XOO").play(Move(0, 0, "X")).outcome
    assert end == Outcome(0, (((0, 0), (1, 0), (2, 0)), ((0, 0), (0, 1), (0, 2))))


def test_an_overlong_line_is_reported_once_and_whole():
    board = Board(Gomoku(), ["XXX.XX" + "." * 9] + ["." * 15] * 14).play(Move(3, 0, "X"))
    assert board.outcome == Outcome(0, (tuple((x, 0) for x in range(6)),))


def test_time_left_stays_between_zero_and_the_allowance():
    assert Context(Random(), 0).time_left() == 0
    assert 0 < Context(Random(), 3600).time_left() <= 3600
