import pytest

from noughts.ai import hint, solve
from noughts.ai._census import positions
from noughts.variants import Classic, FourInARow, Gomoku, Misere, Notakto, Wild
from tests.ai.games import FallingMisere, Metered, named
from tests.rules.boards import context, drawn, played


@pytest.mark.parametrize(
    ("variant", "board", "cells", "reason"),
    [
        (Classic(), "XX./OO./...", [(2, 0)], "win"),
        (Classic(), "XX./.O./...", [(2, 0)], "block"),
        (Classic(), "XO./.X./..O", [(0, 1), (0, 2)], "fork"),
        (Classic(), "X../.O./..X", [(1, 0), (0, 1), (2, 1), (1, 2)], "stop_fork"),
        (Wild(), ".../.../...", [(1, 1)], "forced_win"),
        (Misere(), ".../.../...", [(1, 1)], "safe"),
        (Notakto(), "XX./XX./...", [(2, 0), (2, 1), (0, 2), (1, 2), (2, 2)], "delay"),
    ],
)
def test_a_hint_gives_the_first_reason_that_fits(variant, board, cells, reason):
    advice = hint(drawn(variant, board), context())
    assert advice.move[:2] in cells
    assert advice.reason == reason
    assert advice.text.endswith(".")


def test_a_hint_is_always_a_best_move():
    boards = [board for board in positions(Classic()) if board.moves]
    assert all(hint(b, context()).move in solve(Classic()).best(b) for b in boards)


def test_on_a_large_board_a_hint_is_an_estimate_unless_it_wins_or_blocks():
    cells = [(0, 5), (0, 4), (1, 5), (1, 4), (2, 5), (6, 5)]
    reasons = [hint(played(FourInARow(), *cells[:n]), context()).reason for n in (2, 5, 6)]
    assert reasons == ["estimate", "block", "win"]


def test_a_finished_game_has_no_hint():
    with pytest.raises(ValueError, match="over"):
        hint(drawn(Classic(), "XXX/OO./..."), context())


def test_a_block_in_a_lost_game_says_that_it_is_lost():
    advice = hint(drawn(Classic(), "X../..O/XOX"), context())
    assert advice.reason == "block"
    assert "lost" in advice.text


@pytest.mark.parametrize("variant", [Classic(), Misere(), Notakto()], ids=named)
def test_the_text_tells_how_the_game_stands(variant):
    for board in filter(lambda board: board.moves, positions(variant)):
        move, _, text = hint(board, context())
        value, end = solve(variant).value(board), board.play(move).outcome
        lost = value.result_for(board.turn) < 0
        assert ("lost" in text or "beats you" in text) == lost, repr(board)
        assert ("loses at once" in text) == bool(lost and end), repr(board)
        assert ("ends the game in a draw" in text) == bool(end and end.winner is None), repr(board)
        assert "holds out" not in text or value.moves > 2, repr(board)


def test_on_a_large_board_a_hint_says_what_the_search_proved():
    board = drawn(FourInARow(), "......./" * 4 + "..OO.../..XX...")
    advice = hint(board, Metered(0, 100))
    assert (advice.reason, advice.move.x) in [("forced_win", 1), ("forced_win", 4)]

    two_threes = [(3, 3), (0, 0), (4, 3), (14, 0), (5, 3), (0, 14), (9, 9), (14, 14), (10, 9)]
    board = played(Gomoku(), *two_threes, (7, 14), (11, 9))
    assert hint(board, Metered(0, 1000)).reason == "delay"

    board = drawn(FourInARow(), ".XOOX.X/.XXOXOX/.OOXXOO/XXOOOXO/OOXXOOX/XOXOXXO")
    assert hint(board, Metered(0, 100)).reason == "safe"


def test_on_a_large_board_a_move_that_loses_at_once_is_called_that():
    board = drawn(FallingMisere(), "OOX..XO/OXX..OO/XXOXXOX/OOXOOXX/OXOXOXX/OOXXOXO")
    advice = hint(board, Metered(0, 100))
    assert advice.reason == "delay"
    assert "loses at once" in advice.text
