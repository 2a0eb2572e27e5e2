"""`hard` on games too large to solve. Its time is counted in looks at the clock, not seconds."""

from functools import cache
from random import Random

import pytest

from noughts.ai import hard, medium, random
from noughts.ai._solver import random_game
from noughts.ai._tactics import dangers, survivors, wins
from noughts.rules import Board, Context, Move, Variant
from noughts.variants import FourInARow, Gomoku, Misere, Ultimate, Wild
from tests.rules.boards import context, drawn, played


class Metered(Context):
    def __init__(self, seed, looks):
        super().__init__(Random(seed), 1.0)
        self.looks = looks

    def time_left(self):
        self.looks -= 1
        return float(self.looks > 0)


class LargeMisere(Misere):
    width, height, run = 6, 5, 4


class FallingMisere(Misere, FourInARow):
    pass


class LargeWild(Wild):
    width, height, run = 5, 5, 4


class FiveFalling(FourInARow):
    width, height, run = 9, 7, 5


def endings(variant, games):
    """The last few positions of random games, where wins and threats are common."""
    rng = Random(1)
    return [b for _ in range(games) for b in list(random_game(variant.start(), rng))[-4:-1]]


def leaves_a_win(board, move):
    return bool(wins(board.play(move)))


@pytest.mark.parametrize(
    ("variant", "games"), [(FourInARow(), 40), (Ultimate(), 25), (LargeWild(), 8)]
)
def test_with_no_time_at_all_it_takes_a_win_and_leaves_none(variant, games):
    won = blocked = 0
    for board in endings(variant, games):
        move = hard(board, context())
        if wins(board):
            assert move in wins(board), str(board)
            won += 1
        elif len({leaves_a_win(board, other) for other in board.moves}) == 2:
            assert not leaves_a_win(board, move), str(board)
            blocked += 1
    assert won and blocked


@pytest.mark.parametrize("engine", [medium, hard])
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


def test_it_stops_an_open_three_in_gomoku():
    board = played(Gomoku(), (6, 7), (0, 0), (7, 7), (14, 0), (8, 7))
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
        (FourInARow(), medium, 1000),
        (Ultimate(), medium, 150),
        (Gomoku(), random, 10),
        (FiveFalling(), random, 20),
        (LargeMisere(), random, 30),
        (FallingMisere(), random, 10),
    ],
)
def test_it_wins_from_both_seats_whatever_the_shape_of_the_game(variant, opponent, looks):
    for seat in (0, 1):
        board: Board = variant.start()
        ctx = context(seat)
        while not board.outcome:
            ours = board.turn == seat
            board = board.play(hard(board, Metered(0, looks)) if ours else opponent(board, ctx))
        assert board.outcome.winner == seat, str(board)
