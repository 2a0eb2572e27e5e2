"""The compiled search for ultimate, held against the rules themselves."""

from functools import cache
from itertools import count
from random import Random

from noughts.ai import _compiled_nested as nested
from noughts.ai._compiled_nested import _kernel
from noughts.ai._finding import Shape
from noughts.ai._sizes import random_game
from noughts.rules import Board
from noughts.variants import Ultimate

SHAPE = Shape("nested", 9, 9, 3)


def searched(board, looks):
    taken = count(1)
    return nested.search(board, SHAPE, Random(0), lambda: looks - next(taken)), next(taken) - 1


@cache
def result(board):
    """The result for the seat to move, and in how many moves: a win soonest, a loss latest."""
    if end := board.outcome:
        return 0 if end.winner is None else -1, 0
    options = [result(board.play(move)) for move in board.moves]
    theirs, moves = min(options, key=lambda option: (option[0], -option[0] * option[1]))
    return -theirs, moves + 1


def late_positions():
    rng = Random(3)
    for _ in range(150):
        for board in random_game(Ultimate().start(), rng):
            if 0 < len(Board(board.variant, board.rows).moves) <= 9 and board.moves:
                yield board
                break


def test_near_the_end_it_proves_the_true_result_and_keeps_it():
    seen = set()
    for board in late_positions():
        (move, score, value), _ = searched(board, 10**6)
        true, moves = result(board)
        assert value.result_for(board.turn) == score == true, repr(board)
        assert -result(board.play(move))[0] == true, repr(board)
        assert not true or value.moves >= moves, repr(board)
        seen.add(true)
    assert seen == {-1, 0, 1}


def test_a_proved_win_is_won_in_the_promised_number_of_moves():
    rng, long_wins = Random(4), 0
    for _ in range(25):
        promise = None
        board = list(random_game(Ultimate().start(), rng))[36]
        while board.moves:
            (move, _, value), _ = searched(board, 30 if promise else 3)
            if promise is None and value and value.winner is not None:
                promise, left = value, value.moves
                long_wins += left > 8
            if promise:
                left -= 1
            board = board.play(move)
        assert not promise or (board.outcome.winner == promise.winner and left >= 0)
    assert long_wins


def test_it_stops_at_the_first_look_that_shows_no_time_and_claims_no_proof():
    for looks in (1, 2, 10):
        (move, score, value), taken = searched(Ultimate().start(), looks)
        assert taken == looks
        assert move in Ultimate().start().moves and abs(score) < 0.5 and value is None


def test_tough_plays_the_same_for_the_same_seed_whatever_was_searched_before():
    boards = list(random_game(Ultimate().start(), Random(5)))[:-1]
    before = [nested.tough(board, SHAPE, Random(1)) for board in boards]
    for board in boards:
        searched(board, 3)
    assert [nested.tough(board, SHAPE, Random(1)) for board in boards] == before


def test_nothing_is_compiled_after_prepare():
    nested.prepare(SHAPE)
    searched(Ultimate().start(), 3)
    nested.tough(Ultimate().start(), SHAPE, Random(0))
    assert len(_kernel.play.signatures) == len(_kernel.advance.signatures) == 1
