from functools import reduce

import pytest

from noughts.ai import solve
from noughts.ai._turns import wins
from noughts.plugins._arena._openings import Openings
from noughts.rules import Board, Variant
from noughts.variants import Classic, FourInARow, Gomoku, Notakto, Ultimate
from tests.support.moving import Doubled


def boards(variant, number, seed=0):
    openings = Openings(variant, seed)
    return [reduce(Board.play, openings.get(n), variant.start()) for n in range(number)]


@pytest.mark.parametrize("variant", [Classic(), FourInARow(), Ultimate()])
def test_openings_differ_follow_the_seed_and_leave_a_game_to_play(variant):
    found = boards(variant, 50)
    assert len(set(found)) == 50
    assert boards(variant, 5) == found[:5] != boards(variant, 5, seed=1)
    assert all(b.moves and not any(b.play(move).outcome for move in b.moves) for b in found)


@pytest.mark.parametrize(("variant", "number"), [(Classic(), 200), (Notakto(), 20)])
def test_openings_keep_the_value_of_a_solved_variant(variant, number):
    solution = solve(variant)
    winners = {solution.value(board).winner for board in boards(variant, number)}
    assert winners == {solution.value(variant.start()).winner}


def test_openings_on_a_wide_board_are_near_its_centre():
    openings = Openings(Gomoku(), 0)
    cells = {move[:2] for number in range(30) for move in openings.get(number)}
    assert len(cells) > 20 and all(5 <= x <= 9 and 5 <= y <= 9 for x, y in cells)


def test_openings_come_again_only_when_all_are_used():
    class Strip(Variant):
        width, height, run = 4, 1, 4

    found = boards(Strip(), 56)
    assert len(set(found[:28])) == 4 + 12 + 12 and found[28:] == found[:28]


def test_a_game_of_one_move_has_no_opening():
    class Dot(Variant):
        width, height, run = 1, 1, 1

    assert Openings(Dot(), 0).get(0) == ()


def test_an_opening_ends_between_turns_and_leaves_no_win_in_the_next():
    found = boards(Doubled(), 60)
    assert len(set(found)) == 60
    assert {9 - str(board).count(".") for board in found} == {1, 3, 5}
    assert not any(wins(board) for board in found)
