"""The built-in variants skip their hooks between `start()` and the end. Nobody may notice."""

import copy
import pickle
from random import Random

import pytest

from noughts.rules import Board, IllegalMove, Move
from noughts.variants import Classic, FourInARow, Misere, Notakto, Ultimate, Wild, WildMisere
from tests.rules.boards import played

QUICK = [Classic(), Misere(), Wild(), WildMisere(), Notakto(), FourInARow(), Ultimate()]


def facts(board):
    return board, hash(board), board.rows, board.turn, board.last, board.moves, board.outcome


@pytest.mark.parametrize("variant", QUICK, ids=lambda variant: type(variant).__name__)
def test_every_board_is_what_the_hooks_would_give(variant):
    rng = Random(0)
    for _ in range(100):
        quick = variant.start()
        by_hooks = Board(variant, quick.rows)
        assert (quick._state is None, by_hooks._state is None) == (False, True)
        while by_hooks.moves:
            quick.play(rng.choice(quick.moves))  # A move that is only tried changes nothing.
            move = rng.choice(by_hooks.moves)
            quick, by_hooks = quick.play(move), by_hooks.play(move)
            assert facts(quick) == facts(by_hooks)
        with pytest.raises(IllegalMove, match="over"):
            quick.play(move)


def test_a_full_board_of_four_in_a_row_is_a_draw():
    board = FourInARow().start()
    for x in map(int, "010101101010232323323232454545545454666666"):
        board = board.play(next(move for move in board.moves if move.x == x))
    assert (board.outcome.winner, "." in str(board)) == (None, False)


def test_a_subclass_is_played_by_its_own_hooks():
    class NoCentre(Classic):
        def moves(self, board):
            return [move for move in super().moves(board) if move[:2] != (1, 1)]

    class Three(FourInARow):
        run = 3

    assert len(played(NoCentre(), (0, 0)).moves) == 7
    assert played(Three(), (0, 5), (6, 5), (1, 5), (6, 4), (2, 5)).outcome.winner == 0


def test_an_instance_that_was_given_another_size_is_played_by_the_hooks():
    variant = Classic()
    variant.width = 4
    assert played(variant, (3, 0)).rows == ("...X", "....", "....")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))])
def test_a_copy_plays_on_and_does_not_carry_the_other_positions(duplicate):
    board, move = played(Classic(), (0, 0)), Move(1, 1, "O")
    assert facts(duplicate(board).play(move)) == facts(board.play(move))
    assert len(pickle.dumps(board)) < 1_000
