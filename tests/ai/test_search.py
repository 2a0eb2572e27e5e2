"""`hard` on games too large to solve. Its time is counted in looks at the clock, not seconds."""

from functools import cache

import pytest

from noughts.ai import Value, hard, medium, random, tough
from noughts.ai._assess import assess
from noughts.ai._glances import Glance, glance
from noughts.ai._tactics import dangers, lines_per_cell, survivors, wins
from noughts.rules import Board, Move, Variant
from noughts.variants import FourInARow, Gomoku, Misere, Ultimate, Wild
from tests.ai.games import (
    ExactlyFive,
    ExactlyFour,
    FallingMisere,
    FiveFalling,
    LargeMisere,
    LargeWild,
    Metered,
    endings,
    named,
    sized,
)
from tests.rules.boards import context, drawn, played


def leaves_a_win(board, move):
    return bool(wins(board.play(move)))


@pytest.mark.parametrize("level", [tough, hard])
@pytest.mark.parametrize(
    ("variant", "games"), [(FourInARow(), 40), (Ultimate(), 25), (LargeWild(), 8)], ids=named
)
def test_with_no_time_at_all_it_takes_a_win_and_leaves_none(level, variant, games):
    won = blocked = 0
    for board in endings(variant, games):
        move = level(board, context())
        if wins(board):
            assert move in wins(board), str(board)
            won += 1
        elif len({leaves_a_win(board, other) for other in board.moves}) == 2:
            assert not leaves_a_win(board, move), str(board)
            blocked += 1
    assert won and blocked


@pytest.mark.parametrize("engine", [medium, tough, hard])
def test_in_gomoku_a_four_is_blocked_and_a_five_is_made(engine):
    board = played(Gomoku(), (0, 0), (0, 9), (1, 1), (1, 9), (2, 2), (2, 9), (4, 4))
    assert engine(board, context()) == Move(3, 3, "O")
    assert engine(board.play(Move(3, 9, "O")), context()) == Move(3, 3, "X")


@pytest.mark.parametrize("kind", [Variant, Wild, Misere])
def test_the_short_cut_for_large_boards_misses_no_threat(kind):
    variant = type("Large", (kind,), {"width": 8, "height": 7, "run": 3})()
    for board in endings(variant, 2):
        going_on = [move for move in survivors(board) if not board.play(move).outcome]
        found = dangers(board)
        assert [found[m] for m in going_on] == [len(wins(board.play(m))) for m in going_on]


@pytest.mark.parametrize(
    ("variant", "games"),
    [(FourInARow(), 40), (ExactlyFour(), 40), (sized(ExactlyFive, 6, 6, 3), 10), (Gomoku(), 1)],
    ids=named,
)
def test_reading_lines_off_the_board_agrees_with_playing_every_move(variant, games):
    for board in endings(variant, games):
        quick, slow = glance(board, context()), Glance(board)
        assert type(quick) is not Glance
        assert (quick.wins(), quick.survivors()) == (slow.wins(), slow.survivors())
        assert list(quick.dangers().items()) == list(slow.dangers().items()), str(board)


def test_cells_are_central_by_the_lines_that_they_lie_on():
    assert lines_per_cell(3, 3, 3) == [[3, 2, 3], [2, 4, 2], [3, 2, 3]]
    assert lines_per_cell(7, 6, 4)[:3] == [
        [3, 4, 5, 7, 5, 4, 3],
        [4, 6, 8, 10, 8, 6, 4],
        [5, 8, 11, 13, 11, 8, 5],
    ]


@pytest.mark.parametrize("variant", [Gomoku(), ExactlyFive()], ids=named)
def test_it_stops_an_open_three_in_gomoku(variant):
    board = played(variant, (6, 7), (0, 0), (7, 7), (14, 0), (8, 7))
    assert hard(board, Metered(0, 200))[:2] in [(5, 7), (9, 7)]


def test_it_sees_a_double_threat_coming_in_four_in_a_row():
    board = drawn(FourInARow(), "......./" * 4 + "..O..../..XX...")
    assert hard(board, Metered(0, 500)).x in (1, 4)


def test_near_the_end_of_four_in_a_row_it_is_exact():
    @cache
    def result(board):
        if end := board.outcome:
            return 0 if end.winner is None else -1
        return 1 if wins(board) else max(-result(board.play(m)) for m in board.moves)

    choices = 0
    for seed in range(60):
        board, ctx = FourInARow().start(), context(seed)
        while board.moves and "".join(board.rows).count(".") > 11:
            board = board.play(medium(board, ctx))
        results = {move: -result(board.play(move)) for move in board.moves}
        if len(set(results.values())) > 1:
            assert results[hard(board, Metered(seed, 10**6))] == max(results.values()), str(board)
            choices += 1
    assert choices >= 5


@pytest.mark.parametrize(
    ("variant", "opponent", "looks"),
    [
        (FourInARow(), medium, 20),
        (Ultimate(), medium, 5),
        (Gomoku(), random, 3),
        (FiveFalling(), random, 3),
        (LargeMisere(), random, 1500),
        (FallingMisere(), random, 1500),
    ],
    ids=named,
)
def test_it_wins_from_both_seats_whatever_the_shape_of_the_game(variant, opponent, looks):
    for seat in (0, 1):
        board: Board = variant.start()
        ctx = context(seat)
        while not board.outcome:
            ours = board.turn == seat
            board = board.play(hard(board, Metered(0, looks)) if ours else opponent(board, ctx))
        assert board.outcome.winner == seat, str(board)


class NoDiagonals(Variant):
    width, height, run = 7, 7, 4

    def lines(self, board):
        straight = [line for line in super().lines(board) if line[0][0] == line[1][0]]
        return (*straight, *(line for line in super().lines(board) if line[0][1] == line[1][1]))


def test_the_general_search_makes_a_fork_and_proves_it():
    board = drawn(NoDiagonals(), ".XX..../" + "......./" * 5 + "O.....O")
    assert tough(board, context(seconds=60)) == Move(3, 0, "X")
    assert assess(board, Metered(0, 1000)).value == Value(0, 3)


def test_what_the_general_search_proves_is_true():
    @cache
    def result(board):
        if end := board.outcome:
            return Value(end.winner, 0).result_for(board.turn)
        return max(-result(board.play(move)) for move in board.moves)

    proved = set()
    for seed in range(40):
        board, ctx = FallingMisere().start(), context(seed, 60)
        while board.moves and "".join(board.rows).count(".") > 9:
            board = board.play(medium(board, ctx))
        best, _, value = assess(board, Metered(seed, 2000))
        if value and board.moves:
            assert value.result_for(board.turn) == result(board) == -result(board.play(best[0]))
            proved.add(result(board))
    assert proved >= {-1, 1}
