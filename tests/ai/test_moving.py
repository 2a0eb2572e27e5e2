"""The solver, the levels and hints where marks move or a seat moves twice."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from noughts import ai
from noughts.ai import Value, analyse, hint, solve
from noughts.ai._assess import assess
from noughts.ai._census import positions
from noughts.ai._endgame import _Search, solve_position
from noughts.ai._in_game import Limits
from noughts.ai._search import find
from noughts.rules import Board, Context, Move, Variant
from noughts.rules._progress import Progress
from noughts.variants import Infinite, Morris
from tests.ai.games import Metered
from tests.support.moving import MORRIS_PLACED, MORRIS_REPEATS, Doubled, moves_of

OPENINGS = Move(0, 0, "X"), Move(1, 0, "X"), Move(1, 1, "X")


class LargeDoubled(Doubled):
    width, height, run = 9, 9, 5


def context(game, seed=0):
    return Context(Random(seed), 0.01, history=[step.move for step in game.steps()[1:]])


def played(variant, levels, seed):
    game = Progress(variant.start())
    while game.moves:
        game = game.after(levels[game.board.turn](game.board, context(game, seed + game.count)))
    return game


def test_the_figures_of_infinite():
    solution, start = solve(Infinite()), Infinite().start()
    assert solution.value(start) == Value(0, 13)
    assert [solution.value(start.play(move)).winner for move in OPENINGS] == [None, 0, None]
    winners = Counter(solution.value(board).winner for board in positions(Infinite()))
    assert (winners.total(), winners[None]) == (128_170, 13_193)


def test_the_figures_of_morris():
    solution, start = solve(Morris()), Morris().start()
    assert [solution.value(start.play(move)).winner for move in OPENINGS] == [None, 1, 0]
    between_turns = [board for board in positions(Morris()) if not board.memo]
    winners = Counter(solution.value(board).winner for board in between_turns)
    assert (winners.total(), winners[None]) == (5_390, 1_208)
    assert all(board.moves or board.outcome.lines for board in positions(Morris()))
    best = played(Morris(), [ai.hard] * 2, 0)
    turns = [step for step in best.steps()[1:] if (step.mover, step.board.turn) == (0, 1)]
    assert (best.outcome.winner, len(turns)) == (0, 5)


def test_every_value_follows_from_those_after_it_with_or_without_symmetry():
    class Own(Morris):
        def play(self, board, move):
            return super().play(board, move)

    solution, plain = solve(Morris()), solve(Own())
    for board in positions(Morris()):
        value = solution.value(board)
        assert value == plain.value(Board(Own(), board.rows, board.turn, board.last, board.memo))
        if board.moves:
            after = [solution.value(board.play(move)) for move in board.moves]
            best = max(after, key=lambda v: v.result_for(board.turn) * (1000 - v.moves))
            assert value == (Value(None, 0) if best.winner is None else (best[0], best[1] + 1))


def test_repeated_turns_are_solved_as_by_minimax_and_by_the_search_of_one_position():
    @cache
    def winner(board):
        if board.outcome:
            return board.outcome.winner
        ends = {winner(board.play(move)) for move in board.moves}
        return next(seat for seat in (board.turn, None, 1 - board.turn) if seat in ends)

    solution, boards = solve(Doubled()), list(positions(Doubled()))
    assert all(solution.value(board).winner == winner(board) for board in boards)
    some = boards[::40]
    assert _Search(Limits()).values(some, 10**6) == {board: solution.value(board) for board in some}


@pytest.mark.parametrize("variant", [Infinite(), Morris()], ids=["infinite", "morris"])
@pytest.mark.parametrize("level", [ai.hard, ai.trickster])
def test_a_perfect_level_comes_nearer_to_its_win_with_every_move(variant, level):
    solution, others = solve(variant), (ai.random, ai.medium, ai.tough, ai.hard)
    for seed in range(16):
        seat, other = seed % 2, others[seed // 2 % 4]
        game = played(variant, (other, level) if seat else (level, other), seed)
        values = [solution.value(step.board) for step in game.steps()]
        results = [value.result_for(seat) for value in values]
        distances = [value.moves for value in values if value.winner == seat]
        assert results == sorted(results)
        assert distances == sorted(set(distances), reverse=True)
        assert game.outcome.winner == values[-1].winner or game.draw


@pytest.mark.parametrize("level", [ai.medium, ai.tough])
def test_a_level_sees_a_win_and_a_threat_that_are_a_whole_slide_away(level):
    solution, wins, escapes = solve(Morris()), 0, 0
    for board in list(positions(Morris()))[::23]:
        if board.memo or not board.moves or str(board).count("O") < 3:
            continue
        game, value = Progress(board), solution.value(board)
        while game.moves and game.board.turn == board.turn:
            game = game.after(level(game.board, Context(Random(game.count), 1)))
        if value == (board.turn, 2):
            wins += 1
            assert game.outcome.winner == board.turn
        elif value != (1 - board.turn, 4):
            escapes += 1
            assert solution.value(game.board) != (1 - board.turn, 2)
    assert min(wins, escapes) > 10


def test_values_in_a_game_count_the_positions_that_have_occurred_twice():
    """Checked against a search of the game itself, in which a third repetition ends it."""

    def wins(game, seat, moves):
        if game.outcome or not moves:
            return bool(game.outcome) and game.outcome.winner == seat
        results = (wins(game.after(move), seat, moves - 1) for move in game.moves)
        return any(results) if game.board.turn == seat else all(results)

    solution, changed = solve(Morris()), 0
    for seed in range(60):
        rng, game = Random(seed), Progress.of(Morris(), moves_of(Morris(), MORRIS_PLACED))
        while game.moves and game.count < 60:
            value = assess(game.board, context(game)).value
            if value != solution.value(game.board):
                changed += 1
                seat = solution.value(game.board).winner
                soonest = next((n for n in range(9) if wins(game, seat, n)), None)
                assert soonest == (value.moves if 0 < value.moves < 9 else None)
            following = [game.after(move) for move in game.moves]
            game = max(following, key=lambda g: (not g.outcome, g.occurrences() + 2 * rng.random()))
    assert changed > 10


def test_a_draw_by_repetition_ends_the_analysis_and_leaves_no_hint():
    history = moves_of(Morris(), MORRIS_REPEATS)
    end, before = Progress.of(Morris(), history), Progress.of(Morris(), history[:-1])
    assert assess(before.board, context(before)).best
    assert analyse(Morris(), history).moves[-1].value == Value(None, 0)
    assert assess(end.board, context(end)) == ((), 0, Value(None, 0))
    with pytest.raises(ValueError, match="over"):
        hint(end.board, context(end))
    assert hint(before.board, context(before)).move in before.moves


def test_a_win_beyond_the_move_limit_is_a_draw():
    class Short(Morris):
        max_moves = 11

    class JustEnough(Morris):
        max_moves = 12

    assert solve(Short()).value(Short().start()) == Value(None, 0)
    assert played(Short(), [ai.hard] * 2, 0).draw == "length"
    assert {each.verdict for each in analyse(Short(), [OPENINGS[0]]).moves} == {"best"}
    assert played(JustEnough(), [ai.hard] * 2, 0).outcome.winner == 0


@pytest.mark.parametrize(
    ("variant", "cells", "move", "reason"),
    [
        (Infinite(), [(0, 0), (1, 1), (1, 0)], (2, 0, "O"), "block"),
        # X's pair in the top row wins nothing, as its corner goes with this move.
        (Infinite(), [(0, 0), (1, 1), (1, 0), (0, 1), (2, 1), (2, 2)], (1, 2, "X"), "forced_win"),
        (Morris(), [*MORRIS_PLACED, (1, 2), (0, 2)], (1, 0, "O"), "forced_win"),
        (Morris(), [*MORRIS_PLACED, (1, 2), (0, 2), (1, 0)], (1, 1, "O"), "win"),
    ],
)
def test_a_hint_s_reason_knows_which_marks_stay(variant, cells, move, reason):
    game = Progress.of(variant, moves_of(variant, cells))
    advice = hint(game.board, context(game))
    assert (advice.move, advice.reason) == (move, reason)


def test_the_general_search_credits_a_win_to_the_seat_that_moved_twice():
    rows = [".........", "..XXX....", "O.......O", *["........."] * 5, "O...O...."]
    game = Progress(Board(LargeDoubled(), rows))
    while game.moves and game.board.turn == 0:
        found = find(game.board, Metered(0, 60_000))
        game = game.after(found.move)
        assert found.score > 0
    assert game.outcome.winner == 0


@pytest.mark.parametrize("level", ai._MENU)
def test_every_level_finishes_a_large_game_with_turns_of_two_moves(level):
    class Small(Doubled):
        width, height, run, max_moves = 6, 5, 4, 12

    assert solve(Small()) is None
    assert played(Small(), [level, ai.random], 1).outcome


def test_a_memo_that_never_repeats_is_not_solved_but_its_ending_is():
    class Counting(Variant):
        width = height = 5

        def play(self, board, move):
            after = super().play(board, move)
            return Board(self, after.rows, after.turn, move, (*(board.memo or ()), move))

    board = Board(Counting(), ["XX...", "OO...", ".....", ".....", "....."])
    assert solve(Counting()) is None
    assert solve_position(board, 2_000).value == Value(0, 1)


@pytest.mark.parametrize(("limit", "winner"), [(6, None), (7, 0)])
def test_a_search_proves_no_win_that_would_come_after_the_move_limit(monkeypatch, limit, winner):
    """X has two in a row with both ends open, and so can win on move 7."""

    class Open(Variant):
        width, height, max_moves = 6, 5, limit

        def play(self, board, move):
            return super().play(board, move)

    monkeypatch.setattr("noughts.ai._solver.BUDGET", 500)  # Running out of it takes seconds.
    game = Progress.of(Open(), moves_of(Open(), [(2, 2), (0, 0), (5, 4), (5, 0), (3, 2)]))
    ctx = Metered(0, 200_000)
    ctx.history = context(game).history
    assert solve(Open()) is None
    assert solve_position(game.board, history=ctx.history).value == Value(winner, limit - 5)
    assert assess(game.board, ctx).value == Value(winner, limit - 5)


def test_a_memo_that_counts_moves_is_solved_up_to_the_move_limit():
    class Counting(Variant):
        max_moves = 5

        def play(self, board, move):
            rows = [row.replace(move.mark, ".") for row in board.rows]
            after = Variant.play(self, Board(self, rows, board.turn), move)
            return Board(self, after.rows, after.turn, move, (board.memo or 0) + 1)

    assert solve(Counting()).value(Counting().start()) == Value(None, 5)
    assert max(map(len, positions(Counting()).values())) == 5
