"""`Variant.play`, `Board.memo` and `Variant.faint`, and plugins that were written without them."""

import base64
import pickle

import numpy as np
import pytest

from noughts.rules import Board, IllegalMove, Move, Outcome, Variant
from noughts.rules._board import BrokenRules
from noughts.rules._effect import effect_of
from noughts.rules._progress import Progress, faint_cells, move_limit
from noughts.variants import Classic, Infinite, Morris
from tests.rules.boards import played
from tests.support.moving import MORRIS_PLACED


class TwoEach(Variant):
    """Each turn is two marks."""

    def play(self, board, move):
        rows, is_second = super().play(board, move).rows, board.memo
        return Board(self, rows, 1 - board.turn if is_second else board.turn, move, not is_second)


def answering(answer):
    return type("Answering", (Variant,), {"play": lambda self, board, move: answer(self, move)})()


def test_the_default_fills_the_cell_passes_the_turn_and_keeps_the_memo():
    after = Classic().play(Board(Classic(), ["..."] * 3, memo="kept"), Move(2, 0, "X"))
    assert (after.rows, after.turn, after.memo) == (("..X", "...", "..."), 1, "kept")
    assert after.last == (2, 0, "X")


def test_boards_that_differ_only_in_their_memo_are_different():
    one, other = (
        played(Infinite(), (0, 0), (1, 1), (2, 2)),
        played(Infinite(), (2, 2), (1, 1), (0, 0)),
    )
    assert one.rows == other.rows
    assert one != other
    assert len({one, other, Board(Infinite(), one.rows, 1, memo=one.memo)}) == 2
    assert pickle.loads(pickle.dumps(one)) == one


def test_a_line_is_won_by_the_seat_that_made_it_even_if_it_would_move_again():
    board = played(TwoEach(), (0, 0), (1, 0), (0, 1), (1, 1), (2, 0))
    assert (board.turn, board.outcome) == (0, Outcome(0, (((0, 0), (1, 0), (2, 0)),)))


def test_an_illegal_move_never_reaches_the_hook():
    with pytest.raises(IllegalMove, match="off the 3 by 3 board"):
        answering(lambda *_: pytest.fail("asked")).start().play(Move(3, 0, "X"))


def test_a_taken_cell_is_blamed_only_when_no_move_names_one():
    with pytest.raises(IllegalMove, match="already taken"):
        played(Morris(), (0, 0)).play(Move(0, 0, "O"))
    with pytest.raises(IllegalMove, match=r"do not allow a move at \(1, 0\) now"):
        played(Morris(), *MORRIS_PLACED).play(Move(1, 0, "X"))


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (lambda variant, move: None, "must return a Board, not None"),
        (lambda variant, move: Board(variant, [list("...")] * 3), "each row as a string"),
        (lambda variant, move: Board(variant, ["..."] * 4), "size"),
        (lambda variant, move: Board(variant, ["...", "....", "..."]), "size"),
        (lambda variant, move: Board(variant, ["..."] * 3, 2), "seat 0 or 1, not 2"),
    ],
)
def test_an_answer_that_no_game_can_go_on_from_is_the_variants_fault(answer, complaint):
    with pytest.raises(BrokenRules, match=complaint):
        answering(answer).start().play(Move(0, 0, "X"))


def test_numpys_strings_and_numbers_become_pythons_own():
    variant = answering(
        lambda v, move: Board(v, np.array(["X..", "...", "..."]), np.int64(1), move)
    )
    after = variant.start().play(Move(0, 0, "X"))
    assert (type(after.rows[0]), type(after.turn)) == (str, int)


def test_a_taken_cell_is_no_move_unless_play_is_overridden():
    class Anywhere(Variant):
        def moves(self, board):
            return [Move(0, 0, "XO"[board.turn])]

    with pytest.raises(BrokenRules, match="not on an empty cell"):
        played(Anywhere(), (0, 0), (0, 0))


@pytest.mark.parametrize(
    "own",
    [
        {"play": "a note", "faint": 0.5, "max_moves": 2},
        {"play": lambda self: 1 / 0, "faint": lambda self, x, y: 1 / 0},
        {"play": staticmethod(lambda rows, x, y: 1 / 0), "faint": property(lambda self: 1 / 0)},
    ],
)
def test_an_older_plugin_may_use_the_new_names_for_something_else(own):
    variant = type("Older", (Variant,), own)()
    game = Progress.of(variant, [Move(0, 0, "X"), Move(1, 1, "O"), Move(2, 2, "X")])
    assert (game.board.rows, game.outcome) == (("X..", ".O.", "..X"), None)
    assert (move_limit(variant), faint_cells(game.board)) == (None, ())


def test_an_older_plugins_game_may_last_longer_than_max_moves():
    class Large(Variant):
        width, height, run = 19, 19, 20

    game = Progress(Large().start())
    while game.moves:
        game = game.after(game.moves[0])
    assert (game.count, game.outcome, game.draw) == (361, Outcome(None), None)


def test_a_subclass_of_a_variant_that_overrides_play_keeps_it():
    class Wider(Infinite):
        width = 4

    cells = [(0, 0), (1, 0), (2, 0), (3, 0), (0, 2), (1, 2), (3, 2)]
    assert played(Wider(), *cells).rows == (".OXO", "....", "XO.X")


def test_a_board_that_the_first_release_pickled_plays_on():
    saved = base64.b64decode(
        "gASVzgAAAAAAAACMFG5vdWdodHMucnVsZXMuX2JvYXJklIwFQm9hcmSUk5QpgZROfZQojAVfbGFzdJSMFW5vdWdo"
        "dHMucnVsZXMuX3ZhbHVlc5SMBE1vdmWUk5RLAEsAjAFYlIeUgZSMBl9tb3Zlc5ROjAhfb3V0Y29tZZROjAVfcm93"
        "c5SMA1guLpSMAy4uLpRoEIeUjAVfdHVybpRLAYwIX3ZhcmlhbnSUjBdub3VnaHRzLnZhcmlhbnRzLl9zbWFsbJSM"
        "B0NsYXNzaWOUk5QpgZR1hpRiLg=="
    )
    board = pickle.loads(saved)
    assert board == board.variant.start().play(Move(0, 0, "X"))
    assert board.play(Move(1, 1, "O")).rows == ("X..", ".O.", "...")


def test_an_older_helper_is_left_alone_whatever_it_takes_and_a_hook_whatever_it_calls_them():
    class Helped(Variant):
        def play(self, x, y):
            return (x, y) != (1, 1)

        def faint(self, x):
            return x > 0

    class Terse(Variant):
        def play(self, b, m):
            return Board(self, b.rows, 1 - b.turn, m)

    assert Helped().start().play(Move(0, 0, "X")).rows[0] == "X.."
    assert faint_cells(Helped().start()) == ()
    assert Terse().start().play(Move(0, 0, "X")).rows[0] == "..."


def test_a_mark_that_falls_into_the_cell_of_a_popped_one_was_not_placed():
    pop, variant = Move(0, 1, "X"), Variant()
    effect = effect_of(Board(variant, ["O", "X"]), pop, Board(variant, [".", "O"], 1), None, None)
    assert effect == ("choose", None, (Move(0, 0, "O"), pop), (Move(0, 1, "O"),))
