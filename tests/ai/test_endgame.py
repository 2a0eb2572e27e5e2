"""Single positions of the large variants: their exact values, and how they came about."""

from functools import reduce
from itertools import islice
from random import Random

import pytest

from noughts import ai
from noughts.ai._endgame import _FillingSearch, solve_position
from noughts.ai._histories import reach
from noughts.ai._in_game import Limits
from noughts.ai._sizes import random_game
from noughts.rules import Board, Move
from noughts.variants import Classic, FourInARow, Gomoku, Misere, Notakto, Ultimate


@pytest.mark.parametrize("variant", [Classic(), Misere(), Notakto()])
def test_the_search_agrees_with_the_solver(variant):
    rng, solution = Random(0), ai.solve(variant)
    boards = [board for _ in range(20) for board in random_game(variant.start(), rng)]
    assert _FillingSearch(Limits()).values(boards, 10**6) == {
        board: solution.value(board) for board in boards
    }


def test_a_quick_win_is_solved_on_a_nearly_empty_board_and_the_rest_is_left_open():
    board = Board(FourInARow(), ["......."] * 4 + ["..OO...", "..XX..."])
    solved = solve_position(board, 2000)
    assert solved.value == (0, 3)
    assert [move.x for move in board.moves if solved.is_best(move)] == [1, 4]
    assert Move(6, 5, "X") not in solved.after
    assert solve_position(Gomoku().start(), 1000) is None


@pytest.mark.parametrize(
    ("variant", "moves"), [(FourInARow(), 99), (Ultimate(), 20), (Gomoku(), 40)]
)
def test_a_history_is_found_that_leads_to_the_board(variant, moves):
    *_, board = islice(random_game(variant.start(), Random(1)), moves)
    (found,) = reach(variant, board.rows, board.last if variant.uses_last else None)
    assert reduce(Board.play, found.history, variant.start()) == found.board == board
    assert found.board.outcome == board.outcome
