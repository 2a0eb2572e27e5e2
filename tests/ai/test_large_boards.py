"""Boards of 10,000 cells. Work is counted in calls of the rules, each of which may cost 10 ms."""

from collections import Counter

import pytest

from noughts.ai import easy, hard, hint, medium, solve, tough
from noughts.ai._assess import prepare
from noughts.rules import Move, Variant
from noughts.variants import FourInARow, Gomoku, Misere, Wild, WildMisere
from tests.ai.games import FallingMisere, Metered, sized
from tests.rules.boards import context, played

FOUR_X = [(90, 3), (0, 0), (91, 4), (5, 90), (92, 5), (89, 2), (93, 6)]


def counted(rules, calls, run=5):
    def moves(self, board):
        calls["moves"] += 1
        return rules.moves(self, board)

    def outcome(self, board):
        calls["outcome"] += 1
        return rules.outcome(self, board)

    return sized(type("Counted", (rules,), {"moves": moves, "outcome": outcome}), 100, 100, run)


def advice(board, ctx):
    return hint(board, ctx).move


@pytest.mark.parametrize("run", [2, 5, 100])
@pytest.mark.parametrize("rules", [Variant, Misere, Wild, FourInARow])
def test_the_solver_gives_up_after_a_few_positions(rules, run):
    calls = Counter()
    assert solve(counted(rules, calls, run)) is None
    assert calls["moves"] < 20


def test_the_solver_gives_up_on_a_very_long_game_with_no_choices():
    class Corridor(Variant):
        width, height = 2000, 1

        def moves(self, board):
            return super().moves(board)[:1]

    assert solve(Corridor()) is None


@pytest.mark.parametrize("rules", [Gomoku, Misere, Wild, WildMisere, FourInARow, FallingMisere])
def test_every_level_answers_after_little_work(rules):
    calls = Counter()
    prepare(variant := counted(rules, calls))
    board = variant.start()
    for level in (easy, medium, tough, hard, advice) * 2:
        calls.clear()
        board = board.play(level(board, Metered(0, 10)))
        assert calls["moves"] < 30 and calls["outcome"] < 600, level.__name__


class NoCorner(Gomoku):
    def moves(self, board):
        return [move for move in super().moves(board) if move.x or move.y != 99]


@pytest.mark.parametrize("rules", [Gomoku, NoCorner])
@pytest.mark.parametrize("level", [medium, tough, hard, advice])
def test_a_line_is_still_blocked_and_made(rules, level):
    board = played(sized(rules, 100, 100, 5), *FOUR_X)
    assert level(board, Metered(0, 10)) == Move(94, 7, "O")
    assert level(board.play(Move(50, 50, "O")), Metered(0, 10)) == Move(94, 7, "X")


def test_where_a_line_loses_none_is_made():
    class TwoCells(Misere):
        def moves(self, board):
            moves = super().moves(board)
            return (
                moves if board[50, 50] == "." else [m for m in moves if m[:2] in [(94, 7), (1, 1)]]
            )

    board = played(sized(TwoCells, 100, 100, 5), *FOUR_X, (50, 50))
    for level in (easy, medium, tough, hard):
        assert {level(board, context(seed)) for seed in range(4)} == {Move(1, 1, "X")}
