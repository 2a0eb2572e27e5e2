import pytest

from noughts.ai import solve
from noughts.ai._census import census
from noughts.rules import Move, Outcome, Region
from noughts.variants import Classic, FourInARow, Misere, Notakto, Ultimate, Wild, WildMisere
from tests.rules.boards import drawn, played

WIN, DRAW, LOSS = 1, 0, -1


@pytest.mark.parametrize(
    ("variant", "best_play", "openings", "positions", "games"),
    [
        (Classic(), DRAW, [DRAW, DRAW, DRAW], 5_478, 255_168),
        (Misere(), DRAW, [LOSS, LOSS, DRAW], 5_478, 255_168),
        (Wild(), WIN, [DRAW, DRAW, WIN], 18_753, 58_242_432),
        (WildMisere(), DRAW, [LOSS, LOSS, DRAW], 18_753, 58_242_432),
        (Notakto(), WIN, [LOSS, LOSS, WIN], 450, 23_232),
    ],
)
def test_each_small_game_has_its_known_size_and_value(
    variant, best_play, openings, positions, games
):
    solution, counts = solve(variant), census(variant)
    corner_edge_centre = [played(variant, cell) for cell in [(0, 0), (1, 0), (1, 1)]]
    assert solution.value(variant.start()).result_for(0) == best_play
    assert [solution.value(board).result_for(0) for board in corner_edge_centre] == openings
    assert (counts.positions, counts.endings.total()) == (positions, games)


def test_classic_counted():
    counts = census(Classic())
    assert counts.endings == {
        (5, 0): 1_440,
        (6, 1): 5_328,
        (7, 0): 47_952,
        (8, 1): 72_576,
        (9, 0): 81_792,
        (9, None): 46_080,
    }
    assert (counts.several_lines, counts.final, counts.up_to_symmetry) == (12_672, 958, 765)
    assert (counts.drawn, counts.drawn_up_to_symmetry) == (16, 3)


@pytest.mark.parametrize(
    ("variant", "expected"), [(FourInARow(), [7, 49, 343]), (Ultimate(), [81, 720, 6_336])]
)
def test_the_number_of_ways_to_open(variant, expected):
    boards, sizes = [variant.start()], []
    for _ in expected:
        boards = [board.play(move) for board in boards for move in board.moves]
        sizes.append(len(boards))
    assert sizes == expected


def test_in_misere_x_never_loses_by_mirroring():
    def winners(board):
        if board.outcome:
            return {board.outcome.winner}
        if board.turn == 0:
            return winners(board.play(Move(2 - board.last.x, 2 - board.last.y, "X")))
        return set().union(*(winners(board.play(move)) for move in board.moves))

    assert winners(played(Misere(), (1, 1))) == {0, None}


@pytest.mark.parametrize(("variant", "winner"), [(Wild(), 0), (WildMisere(), 1)])
def test_a_wild_line_is_credited_by_seat_and_not_by_mark(variant, winner):
    end = drawn(variant, "OO./.../...").play(Move(2, 0, "O")).outcome
    assert end == Outcome(winner, (((0, 0), (1, 0), (2, 0)),))


def test_ultimate_stamps_a_won_board_and_frees_whoever_is_sent_there():
    board = played(Ultimate(), (1, 0), (3, 0), (2, 0), (6, 0), (0, 0))
    regions = Ultimate().regions(board)
    assert regions[:2] == [Region(0, 0, 3, 3, "X"), Region(3, 0, 3, 3, None)]
    assert len(board.moves) == 8 * 9 - 2


def test_ultimate_draws_its_line_through_the_centres_of_the_small_boards():
    board = drawn(Ultimate(), "XXXXXXXXX OO.OO.OO. O..O..... " + "......... " * 6)
    assert board.outcome == Outcome(0, (((1, 1), (4, 1), (7, 1)),))
