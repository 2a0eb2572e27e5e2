"""Wins by a run of threats: the search for lines finds them, plays them out and stops them."""

import pytest

from tests.ai.test_lines import GOMOKU, find, placed, rules

# With X to move, each is a win: by six fours, and by threes and then fours.
FOURS = """
    .......O....
    ......X.X.X.
    ......OX.X..
    .......OOOX.
    ........XOX.
    .........OO.
    .........X..
    .........O..
"""
THREES_AND_FOURS = """
    O......
    .X.....
    OXXO...
    .X.XOX.
    .O.OXXO
    ..XO.O.
"""

RUNS = pytest.mark.parametrize(
    ("text", "top"), [(FOURS, 3), (THREES_AND_FOURS, 5)], ids=["fours", "threes and fours"]
)


@RUNS
@pytest.mark.parametrize(("size", "exact"), [(15, False), (19, True)])
def test_a_long_win_is_played_out_within_the_moves_that_it_announces(text, top, size, exact):
    variant, shape = rules(size, size, 5, exact=exact)
    board, announced = placed(variant, text, 0, top=top), []
    while not board.outcome:
        move, score, value = find(board, 200, shape)
        if board.turn == 0:
            assert value.winner == 0 and score == 1, str(board)
        announced.append(value.moves if value else None)
        board = board.play(move)
    assert board.outcome.winner == 0
    assert len(announced) >= 9
    for ply, moves in enumerate(announced):
        assert moves is None or moves >= len(announced) - ply


@RUNS
def test_a_long_win_is_stopped(text, top):
    board = placed(GOMOKU, text, 1, top=top)
    reply = find(board.play(find(board, 150).move), 200)
    assert reply.value is None or reply.value.winner == 1
    assert reply.score < 0.5


def test_a_run_of_fours_is_found_on_the_largest_board():
    variant, shape = rules(100, 100, 5)
    assert find(placed(variant, FOURS, 0, 85, 90), 20, shape).value.winner == 0


def test_a_proved_loss_holds_for_every_move_on_the_board():
    board = placed(GOMOKU, "..X. ..X. XX.. ...O", 0, 5, 5)
    board = board.play(find(board, 50).move)
    winner, moves = find(board, 200).value
    assert winner == 0
    for move in board.moves:
        value = find(board.play(move), 50).value
        assert value.winner == 0 and value.moves < moves, move


def test_a_four_and_a_three_are_no_win_if_the_block_makes_a_four():
    text = """
        OXXX...
        ....X..
        ....X..
    """
    assert find(placed(GOMOKU, text, 0, 3, 5), 20).value == (0, 5)
    countered = """
        OXXX...
        ....XO.
        ....XO.
        .....O.
        .....X.
    """
    assert find(placed(GOMOKU, countered, 0, 3, 5), 20).value != (0, 5)


def test_two_open_threes_are_escaped_by_a_four_that_cuts_one():
    text = """
        ....X....
        ....X....
        ..XXX....
        .........
    """
    assert find(placed(GOMOKU, text, 1, 3, 4), 20).value == (0, 4)
    with_a_four = """
        ....X.....
        ....X.....
        ..XXX.....
        .....OOOX.
    """
    finding = find(placed(GOMOKU, with_a_four, 1, 3, 4), 20)
    assert finding.move[:2] == (7, 7)
    assert finding.value != (0, 4)
