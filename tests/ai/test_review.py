"""Verdicts on whole games, from real searches and from assessments that are written out."""

from itertools import accumulate

import pytest

from noughts.ai import Value, analyse, medium, tough
from noughts.ai._assess import assess
from noughts.ai._review import Assessment, review
from noughts.rules import Board, Move
from noughts.variants import Classic, FourInARow, Gomoku, Ultimate
from tests.ai.games import LargeMisere, Metered, named
from tests.rules.boards import context, drawn, played

PLAYED, BETTER = Move(0, 0, "X"), Move(1, 1, "X")


def reviewed(variant, cells, loser, looks=1, solved=False):
    boards = [played(variant, *cells[:count]) for count in range(len(cells) + 1)]
    known = [assess(board, Metered(0, looks)) for board in reversed(boards)][::-1]
    history, movers = [b.last for b in boards[1:]], [b.turn for b in boards[:-1]]
    return review(history, movers, known, loser, solved=solved)


def written(*standings, loser=None, agreed=()):
    """Review a game whose positions have these scores or values. Seat 0 moves first.

    The search would have played something else, except at the indexes in `agreed`.
    """
    known = []
    for index, standing in enumerate(standings):
        best = (PLAYED if index in agreed else BETTER,)
        proved = isinstance(standing, Value)
        known.append(
            Assessment.proved(best, standing) if proved else Assessment(best, standing, None)
        )
    count = len(standings) - 1
    return review([PLAYED] * count, [n % 2 for n in range(count)], known, loser, solved=False)


def mistakes(found):
    return [index for index, verdict in enumerate(found.verdicts) if verdict == "mistake"]


@pytest.mark.parametrize("variant", [Classic(), FourInARow(), Ultimate(), LargeMisere()], ids=named)
def test_a_finished_board_is_assessed_by_its_result(variant):
    board, ctx = variant.start(), context()
    while board.moves:
        board = board.play(ctx.rng.choice(board.moves))
    value = Value(board.outcome.winner, 0)
    assert assess(board, ctx) == ((), value.result_for(0), value)


def test_scores_are_for_the_first_seat_whoever_is_to_move():
    ahead = [(7, 7), (0, 0), (8, 7)]
    assert assess(played(Gomoku(), *ahead), Metered(0, 5)).score > 0
    assert assess(played(Gomoku(), (14, 14), *ahead), Metered(0, 5)).score < 0
    assert assess(drawn(Classic(), "XX./OO./X.."), context()) == (((2, 1, "O"),), -1, (1, 1))


@pytest.mark.parametrize("looks", [1, 5, 250])
def test_ignoring_three_in_a_column_is_the_mistake_that_lost(looks):
    cells = [(0, 5), (3, 5), (0, 4), (3, 4), (6, 5), (3, 3), (6, 4), (3, 2)]
    found = reviewed(FourInARow(), cells, 0, looks)
    assert (mistakes(found), found.losing_move) == ([6], 6)
    assert [move.x for move in found.assessments[6].best] == [3]


@pytest.mark.parametrize("looks", [1, 50])
def test_ignoring_a_four_in_gomoku_is_the_mistake_that_lost(looks):
    cells = [(7, 7), (0, 0), (8, 8), (1, 0), (7, 9), (2, 0), (10, 6), (3, 0), (12, 12), (4, 0)]
    found = reviewed(Gomoku(), cells, 0, looks)
    assert found.losing_move == 8
    assert found.assessments[8].best == (Move(4, 0, "X"),)


@pytest.mark.parametrize("looks", [1, 50])
def test_ignoring_an_open_three_in_gomoku_lost_before_ignoring_the_four_did(looks):
    cells = [(7, 7), (8, 8), (8, 7), (6, 8), (9, 7), (0, 0), (10, 7), (14, 0), (11, 7)]
    found = reviewed(Gomoku(), cells, 1, looks)
    assert (mistakes(found), found.losing_move) == ([5], 5)
    assert found.assessments[5].best[0][:2] in [(6, 7), (10, 7)]


@pytest.mark.parametrize("looks", [1, 50])
def test_sending_the_opponent_to_win_in_ultimate_is_the_mistake_that_lost(looks):
    game = """72 37 05 28 66 20 82 76 52 67 15 47 35 07 25 88 86 81 64 40 50 70 32 17
              45 56 80 60 00 12 57 73 42 36 22 77 34 85 68 18 58 78 48 46 01 43 62 08"""
    found = reviewed(Ultimate(), [(int(x), int(y)) for x, y in game.split()], 0, looks)
    assert found.losing_move == 46


@pytest.mark.parametrize("variant", [FourInARow(), Ultimate(), Gomoku()], ids=named)
def test_a_game_won_on_the_board_has_a_losing_move_with_a_better_one(variant):
    won = explained = 0
    for seed in range(6):
        board, ctx, cells = variant.start(), context(seed, 60), []
        while board.moves:
            board = board.play((medium, tough)[(board.turn + seed) % 2](board, ctx))
            cells.append(board.last[:2])
        if (winner := board.outcome.winner) is not None:
            found = reviewed(variant, cells, 1 - winner, looks=4)
            assert all(cells[i] != found.assessments[i].best[0][:2] for i in mistakes(found))
            won += 1
            explained += found.losing_move in mistakes(found) and found.losing_move % 2 != winner
    assert explained >= won - 1 >= 2


def test_the_winner_of_a_resigned_game_never_has_the_losing_move():
    cells = [(0, 0), (1, 0)]
    assert reviewed(Classic(), cells, 0, solved=True)[:2] == (("best", "mistake"), None)
    assert reviewed(Classic(), cells, 1, solved=True).losing_move == 1
    assert reviewed(Classic(), cells, None, solved=True).losing_move is None
    assert written(0.0, 0.0, 0.9, loser=0)[:2] == (("good", "mistake"), None)


def test_on_a_solved_variant_the_verdicts_are_those_of_analyse():
    cells = [(0, 0), (1, 0), (1, 1), (2, 0), (0, 1), (2, 2), (0, 2)]
    history = [Move(x, y, "XO"[index % 2]) for index, (x, y) in enumerate(cells)]
    assert list(accumulate(history, Board.play, initial=Classic().start()))[-1].outcome
    assert reviewed(Classic(), cells, 1, solved=True)[:2] == (
        tuple(move.verdict for move in analyse(Classic(), history).moves),
        1,
    )


def test_a_win_is_carried_back_through_the_winners_move_but_not_through_the_losers():
    first, second, _ = written(0.1, 0.2, Value(1, 4)).assessments
    assert second == ((PLAYED,), -1, Value(1, 5))
    assert first.value is None


def test_no_move_escapes_from_a_lost_position():
    assert written(Value(1, 6), -0.2).assessments[1].value == Value(1, 5)
    assert written(Value(0, 5), 0.8).assessments[1].value is None


def test_noise_is_not_a_mistake():
    assert mistakes(written(0.2, -0.2, 0.3, -0.1, 0.2, loser=0)) == []
    assert mistakes(written(0.3, -0.5, 0.2, agreed=[1])) == []
    assert mistakes(written(0.3, -0.5, -0.5, agreed=[1])) == [0]


def test_a_move_that_the_search_agreed_with_is_no_mistake():
    assert written(0.3, Value(1, 3), loser=0, agreed=[0])[:2] == (("best",), None)


def test_a_loss_too_deep_to_see_gives_way_to_the_move_that_allowed_a_quick_one():
    game = [Value(0, 41), Value(1, 39), Value(1, 38), Value(1, 1), Value(1, 0)]
    found = written(*game, loser=0)
    assert (mistakes(found), found.losing_move) == ([0, 2], 2)


def test_a_move_that_is_proved_to_change_the_result_is_a_mistake_however_far_off_the_end():
    assert mistakes(written(Value(0, 31), Value(None, 30))) == [0]
    assert mistakes(written(Value(None, 31), Value(1, 29))) == [0]
    assert mistakes(written(Value(0, 31), 0.1)) == []


def test_a_mistake_that_was_forgiven_is_not_the_losing_move():
    found = written(0.0, -0.8, 0.1, -0.1, -0.1, -0.5, -0.5, -0.7, loser=0)
    assert (mistakes(found), found.losing_move) == ([0, 1, 4], 4)


def test_letting_a_win_go_does_not_lose_the_game():
    assert written(Value(0, 39), 0.0, 0.0, -0.5, -0.6, loser=0).losing_move == 2


def test_a_game_with_no_moves_has_no_verdicts():
    assert written(0.0, loser=0)[:2] == ((), None)
