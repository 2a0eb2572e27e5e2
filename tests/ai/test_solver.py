import pytest

from noughts.ai import Value, _solver, analyse, solve
from noughts.ai._census import positions
from noughts.rules import IllegalMove, Move, Variant
from noughts.variants import Classic, FourInARow, Gomoku, Notakto, Ultimate, Wild
from tests.rules.boards import drawn


def game(*cells):
    return [Move(x, y, "XO"[index % 2]) for index, (x, y) in enumerate(cells)]


@pytest.mark.parametrize("variant", [FourInARow(), Ultimate(), Gomoku()])
def test_large_games_are_not_solved(variant):
    assert solve(variant) is None
    assert analyse(variant, []) is None


@pytest.mark.parametrize(("budget", "solved"), [(450, True), (449, False)])
def test_the_budget_is_a_number_of_positions(monkeypatch, budget, solved):
    class Fresh(Notakto):
        pass

    monkeypatch.setattr(_solver, "BUDGET", budget)
    assert (solve(Fresh()) is not None) == solved


def test_a_position_that_no_game_reaches_still_has_a_value():
    assert solve(Classic()).value(drawn(Classic(), "XX./.../...")) == Value(0, 1)


def test_boards_that_differ_only_in_the_last_move_are_kept_apart_where_it_matters():
    class Stepping(Variant):
        uses_last = True

        def moves(self, board):
            moves = super().moves(board)
            return [m for m in moves if not board.last or abs(m.x - board.last.x) == 1]

    def winner(board):
        if board.outcome:
            return board.outcome.winner
        ends = {winner(board.play(move)) for move in board.moves}
        return next(seat for seat in (board.turn, None, 1 - board.turn) if seat in ends)

    solution = solve(Stepping())
    assert all(solution.value(b).winner == winner(b) for b in positions(Stepping()))


def test_analysis_points_at_the_move_that_lost():
    analysis = analyse(Classic(), game((0, 0), (1, 1), (2, 2), (2, 0), (0, 2), (0, 1), (1, 2)))
    assert analysis.start == Value(None, 9)
    assert [m.verdict for m in analysis.moves] == ["best"] * 3 + ["mistake"] + ["best"] * 3
    assert analysis.losing_move == 3
    assert analysis.moves[3].value == Value(0, 3)
    assert {move[:2] for move in analysis.moves[3].best} == {(1, 0), (0, 1), (2, 1), (1, 2)}


def test_a_mistake_that_was_forgiven_did_not_lose_the_game():
    analysis = analyse(Classic(), game((0, 0), (1, 0), (2, 0)))
    assert [m.verdict for m in analysis.moves] == ["best", "mistake", "mistake"]
    assert analysis.losing_move is None


def test_a_slower_win_is_good_but_not_best():
    analysis = analyse(Classic(), game((0, 0), (1, 0), (1, 1), (2, 0), (0, 1)))
    assert analysis.moves[-1].verdict == "good"


def test_a_game_lost_from_the_start_has_no_losing_move():
    assert analyse(Wild(), game((1, 1), (0, 0))).losing_move is None


def test_analysis_refuses_an_illegal_history():
    with pytest.raises(IllegalMove):
        analyse(Classic(), game((0, 0), (0, 0)))
