"""Four in a row and its opening book, with bitbully as the referee."""

from functools import reduce
from random import Random

import bitbully
import pytest

from loadtest.four_in_a_row import drop, near_best, result
from noughts.ai._compiled_falling import search, tough
from noughts.ai._compiled_falling._book import FILE, STANDARD, entries
from noughts.ai._compiled_falling._position import Position
from noughts.ai._compiled_falling._table import new_table
from noughts.ai._compiled_falling._thinking import tables
from noughts.variants import FourInARow
from tests.ai.test_falling import Clock
from tools.opening_book import walk

LINES = FILE.read_text().splitlines()
A_FIFTH_OF_A_SECOND = 150
"""In looks at the clock."""


@pytest.fixture(scope="module")
def referee():
    return bitbully.BitBully()


@pytest.fixture(scope="module")
def scores(referee):
    return lambda columns: referee.score_all_moves(bitbully.Board(list(columns)))


def board_after(columns):
    return reduce(drop, columns, FourInARow().start())


def moves_to_the_end(score, played):
    """bitbully's score is 22 less the marks that the winner needs."""
    if score > 0:
        return 2 * (22 - score - played // 2) - 1
    return 2 * (22 + score - (played + 1) // 2) if score else 42 - played


def games(moves, count, rng):
    """The first moves of games between `tough` and itself."""
    while count:
        board, columns = FourInARow().start(), []
        while len(columns) < moves and not board.outcome:
            board = board.play(tough(board, STANDARD, rng))
            columns.append(board.last.x)
        if not board.outcome:
            count -= 1
            yield columns


@pytest.mark.parametrize("played", [14, 15, 20, 25])
def test_from_move_14_it_proves_the_result_and_keeps_it(scores, played):
    rng, results = Random(played), set()
    for columns in games(played, 15, rng):
        board, truth = board_after(columns), scores(columns)
        found, best = search(board, STANDARD, rng, Clock(1000)), max(truth.values())
        assert found.value.result_for(board.turn) == found.score == result(best), columns
        assert result(truth[found.move.x]) == result(best), columns
        shortest = moves_to_the_end(best, played)
        assert shortest <= found.value.moves <= 42 - played, columns
        if shortest <= 7:
            assert (found.value.moves, truth[found.move.x]) == (shortest, best), columns
        results.add(result(best))
    assert results >= {-1, 1}


def test_in_a_hurry_its_proofs_are_true_and_its_estimates_point_the_right_way(scores):
    rng, products, proofs = Random(0), [], 0
    for columns in [*games(10, 40, rng), *games(11, 40, rng)]:
        found = search(board_after(columns), STANDARD, rng, Clock(1))
        truth = result(max(scores(columns).values()))
        if found.value:
            assert found.score == truth, columns
            proofs += 1
        elif truth:
            products.append(found.score * truth)
    assert proofs
    assert sum(product > 0 for product in products) > 0.7 * len(products) > 0


def test_the_moves_of_the_book_win_on_either_side_of_the_board(referee):
    for line in [*LINES[:8], *Random(0).sample(LINES, 40)]:
        game = [int(digit) for digit in line.split(" ")[0]]
        for columns in (game, [6 - column for column in game]):
            found = search(board_after(columns), STANDARD, Random(0), Clock(0))
            assert found.value.winner == 0
            assert referee.score_move(bitbully.Board(columns), found.move.x) > 0, columns


def test_every_line_of_the_book_can_be_looked_up():
    moves, _ = entries()
    assert len(moves) == len(LINES)
    assert all(position == position.canonical() for position in moves)


def test_the_book_proves_the_loss_of_the_second_seat():
    assert search(board_after([3]), STANDARD, Random(0), Clock(0)).value == (0, 40)
    assert search(board_after([2]), STANDARD, Random(0), Clock(0)).value is None


@pytest.mark.parametrize("seed", range(6))
def test_from_the_first_seat_it_wins_against_near_best_defence(scores, seed):
    rng, board, columns = Random(seed), FourInARow().start(), []
    while not board.outcome:
        if board.turn:
            column = near_best(scores(columns), rng)
        else:
            for table in tables():
                table.fill(0)
            found = search(board, STANDARD, rng, Clock(A_FIFTH_OF_A_SECOND))
            assert found.value and found.value.winner == 0, columns
            column = found.move.x
        board = drop(board, column)
        columns.append(column)
    assert board.outcome.winner == 0


def test_the_command_still_finds_that_a_position_of_the_book_needs_it(scores):
    game = LINES[-1].split(" ")[0]
    columns = [int(digit) for digit in game]
    (line,) = walk(Position.of(board_after(columns), STANDARD), game, len(game), new_table(20))
    assert line.startswith(f"{game} ")
    assert scores(columns)[int(line[-1])] > 0
