"""What only the whole game shows: draws by repetition and length, and what each move did."""

import pytest

from noughts.rules import Board, IllegalMove, Move, Outcome, Variant
from noughts.rules._effect import Effect
from noughts.rules._progress import Progress
from noughts.variants import Classic, Infinite, Morris
from tests.support.moving import (
    INFINITE_REPEATS,
    INFINITE_VANISHES,
    INFINITE_X_WINS,
    MORRIS_PLACED,
    MORRIS_REPEATS,
    moves_of,
)


def game(variant, cells):
    return Progress.of(variant, moves_of(variant, cells))


def scripted(*steps):
    """The game in which the moves on (0, 0), (1, 0) and so on lead to these rows and turns."""

    class Scripted(Variant):
        def start(self):
            return Board(self, ["XO.", "...", "..."], memo=0)

        def moves(self, board):
            return [Move(board.memo, 0, "X")]

        def play(self, board, move):
            rows, turn = steps[board.memo]
            return Board(self, rows.split("/"), turn, move, board.memo + 1)

    return game(Scripted(), [(x, 0) for x in range(len(steps))])


@pytest.mark.parametrize(
    ("variant", "cells"), [(Infinite(), INFINITE_REPEATS), (Morris(), MORRIS_REPEATS)]
)
def test_the_third_occurrence_of_a_board_is_a_draw(variant, cells):
    *before, end = game(variant, cells).steps()
    assert not any(step.outcome for step in before)
    assert [step.board for step in before].count(end.board) == 2
    assert (end.outcome, end.draw, end.moves, end.faint) == (Outcome(None), "repetition", (), ())
    assert end.board.outcome is None
    with pytest.raises(IllegalMove, match="over"):
        end.after(end.board.moves[0])


def test_a_game_is_drawn_at_max_moves_unless_that_move_wins():
    class Short(Infinite):
        max_moves = 7

    assert game(Short(), INFINITE_VANISHES[:6]).outcome is None
    assert game(Short(), INFINITE_VANISHES).draw == "length"
    won = game(Short(), INFINITE_X_WINS)
    assert (won.outcome.winner, won.draw) == (0, None)


def test_a_game_that_never_repeats_ends_after_300_moves():
    class Counting(Variant):
        def play(self, board, move):
            return Board(self, board.rows, 1 - board.turn, move, (board.memo or 0) + 1)

    end = game(Counting(), [(0, 0)] * 300)
    assert (end.draw, end.previous.draw) == ("length", None)


def test_a_plain_placement_has_no_effect_to_tell():
    assert game(Classic(), [(0, 0)]).effect is None
    assert game(Infinite(), INFINITE_VANISHES[:6]).effect is None


def test_the_mark_that_goes_next_is_faint_and_then_removed():
    *_, fifth, sixth, seventh = game(Infinite(), INFINITE_VANISHES).steps()
    assert (fifth.faint, sixth.faint, seventh.faint) == ((), ((0, 0),), ((1, 0),))
    assert seventh.effect == Effect("place", removed=(Move(0, 0, "X"),))


def test_a_slide_is_a_lift_and_then_a_slide_by_one_seat():
    *_, lift, slide = game(Morris(), [*MORRIS_PLACED, (1, 2), (0, 2)]).steps()
    assert (lift.effect, lift.faint, lift.mover) == (Effect("lift"), ((1, 2),), 0)
    assert (slide.effect, slide.faint, slide.mover) == (Effect("slide", (1, 2)), (), 0)


def test_a_lifted_mark_may_leave_the_rows_until_it_is_put_down():
    end = scripted((".O./.../...", 0), (".X./.../...", 1))
    assert end.previous.effect == Effect("lift")
    assert end.effect == Effect("slide", (0, 0), removed=(Move(1, 0, "O"),))


@pytest.mark.parametrize(
    ("rows", "effect"),
    [
        ("XO./.../...", Effect("choose")),
        (".O./.../...", Effect("choose", removed=(Move(0, 0, "X"),))),
        ("OO./.../...", Effect("choose", None, (Move(0, 0, "X"),), (Move(0, 0, "O"),))),
        ("XX./.../...", Effect("choose", None, (Move(1, 0, "O"),), (Move(1, 0, "X"),))),
    ],
)
def test_any_other_change_is_told_as_marks_that_went_and_came(rows, effect):
    assert scripted((rows, 1)).effect == effect
