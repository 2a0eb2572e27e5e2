"""The search for falling marks on boards of all shapes, against the rules and brute force."""

from functools import cache
from random import Random

import pytest

from noughts.ai import medium
from noughts.ai._compiled_falling import prepare, search, tough
from noughts.ai._compiled_falling._kernel import advance
from noughts.ai._compiled_falling._position import Position, Root
from noughts.ai._compiled_falling._searches import Lookahead
from noughts.ai._compiled_falling._table import new_table
from noughts.ai._finding import Shape
from noughts.ai._sizes import random_game
from noughts.ai._value import Value
from noughts.variants import FourInARow
from tests.rules.boards import context, drawn

STANDARD = Shape("falling", 7, 6, 4)
SHAPES = [
    Shape("falling", *sizes)
    for sizes in [
        (7, 6, 4),
        (7, 6, 4, True),
        (6, 5, 3, True),
        (5, 5, 4),
        (4, 4, 3),
        (8, 7, 4),
        (9, 7, 5),
        (8, 8, 5),
        (8, 8, 4, True),
        (32, 2, 4),
        (2, 32, 3),
        (3, 7, 4),
        (3, 3, 5),
    ]
]
TOO_LARGE = [Shape("falling", 10, 7, 4), Shape("falling", 9, 1, 3)]


def name(shape):
    return f"{shape.width}x{shape.height}-{shape.run}{'-exact' * shape.exact}"


@cache
def variant_of(shape):
    class Falling(FourInARow):
        width, height, run = shape.width, shape.height, shape.run

        def lines(self, board):
            found = super().lines(board)
            return tuple(line for line in found if len(line) == self.run or not shape.exact)

    return Falling()


class Clock:
    """A `time_left` that runs out after so many looks."""

    def __init__(self, allowed):
        self.allowed, self.looks = allowed, 0

    def __call__(self):
        self.looks += 1
        return float(self.looks <= self.allowed)


def wins(board):
    return [m for m in board.moves if (end := board.play(m).outcome) and end.winner is not None]


@cache
def best_play(board):
    if board.outcome:
        return Value(board.outcome.winner, 0)
    if wins(board):
        return Value(board.turn, 1)
    values = [best_play(board.play(move)) for move in board.moves]
    winner, moves = max(values, key=lambda v: v.result_for(board.turn) * (100 - v.moves))
    return Value(winner, moves + 1)


def endgame(shape, empty, rng):
    """A board with so many empty cells, from a game in which nobody made a line."""
    while True:
        board = variant_of(shape).start()
        while going_on := [b for b in map(board.play, board.moves) if not b.outcome]:
            if "".join(board.rows).count(".") <= empty:
                break
            board = rng.choice(going_on)
        if "".join(board.rows).count(".") <= empty:
            return board


@pytest.mark.parametrize("shape", SHAPES + TOO_LARGE, ids=name)
def test_with_no_time_it_takes_a_win_and_leaves_none_and_so_does_tough(shape):
    rng = Random(1)
    for _ in range(12):
        for board in list(random_game(variant_of(shape).start(), rng))[-5:-1]:
            safe = [move for move in board.moves if not wins(board.play(move))]
            found = search(board, shape, rng, Clock(0))
            assert found.move in (wins(board) or safe or board.moves), str(board)
            assert tough(board, shape, rng) in (wins(board) or safe or board.moves), str(board)
            assert (found.value == (board.turn, 1)) == bool(wins(board)), str(board)


@pytest.mark.parametrize("shape", [s for s in SHAPES if s.run > 3 or s.width == 4], ids=name)
def test_endgames_agree_with_brute_force(shape):
    rng = Random(2)
    for game in range(12):
        board = endgame(shape, 7 + game % 3, rng)
        # Most such boards have a win in one, so the game is played on without taking it.
        while board:
            found = search(board, shape, rng, Clock(100))
            assert found.value == best_play(board), str(board)
            assert best_play(board.play(found.move)).winner == found.value.winner, str(board)
            going_on = [b for b in map(board.play, board.moves) if not b.outcome]
            board = rng.choice(going_on) if going_on else None


def test_five_in_a_row_wins_only_where_a_line_may_be_too_long():
    text = "......./" * 4 + "OO...../XX.XXOO"
    exact = STANDARD._replace(exact=True)
    assert search(drawn(FourInARow(), text), STANDARD, Random(0), Clock(0)).value == (0, 1)
    assert search(drawn(variant_of(exact), text), exact, Random(0), Clock(0)).value != (0, 1)


def test_it_stops_at_the_first_look_that_finds_no_time():
    shape, clock = Shape("falling", 8, 7, 4), Clock(7)
    found = search(variant_of(shape).start(), shape, Random(0), clock)
    assert (clock.looks, found.value) == (8, None)


def test_a_forced_move_is_scored_without_using_all_the_time():
    shape, clock = Shape("falling", 8, 7, 4), Clock(1000)
    board = drawn(variant_of(shape), "......../" * 4 + "...X..../...X..../..OXO...")
    found = search(board, shape, Random(0), clock)
    assert found.move.x == 3
    assert 0 < clock.looks < 50
    assert 0 < abs(found.score) < 1


def test_equal_moves_are_chosen_by_the_generator():
    shape = Shape("falling", 8, 7, 4)
    board = variant_of(shape).start()
    assert {search(board, shape, Random(seed), Clock(0)).move.x for seed in range(20)} == {3, 4}


def test_tough_varies_with_its_generator_and_with_nothing_else():
    boards = list(random_game(FourInARow().start(), Random(3)))[:-1]

    def choices(seed):
        return [tough(board, STANDARD, Random(seed)) for board in boards]

    before = choices(0)
    for board in boards:
        search(board, STANDARD, Random(0), Clock(3))
    assert choices(0) == before != choices(1)


@pytest.mark.parametrize("shape", [s for s in SHAPES if s.width in (7, 8, 9)], ids=name)
def test_it_beats_medium_from_both_seats_with_two_slices_a_move(shape):
    for seat in (0, 1):
        board, ctx = variant_of(shape).start(), context(seat, 10)
        while not board.outcome:
            ours = board.turn == seat
            move = search(board, shape, ctx.rng, Clock(2)).move if ours else medium(board, ctx)
            board = board.play(move)
        assert board.outcome.winner == seat, str(board)


def test_one_compilation_serves_every_shape():
    prepare(STANDARD)
    assert len(advance.signatures) == 1
    for shape in SHAPES:
        search(variant_of(shape).start(), shape, Random(0), Clock(5))
        tough(variant_of(shape).start(), shape, Random(0))
    assert len(advance.signatures) == 1


def test_a_proof_is_kept_when_the_table_forgets_what_it_rested_on():
    root = Root(
        Position.of(
            drawn(FourInARow(), "..X..../..O..../..O..../..O..../..XXX../O.OXX.O"), STANDARD
        )
    )
    table = new_table(16)
    first = Lookahead(root, root.moves, table)
    while not first.proved:
        first.work(100)
    again = Lookahead(root, first.moves, table)
    while not again.proved:
        again.work(1)
    assert len(again.scores) + 1 < len(first.scores)
    table.fill(0)
    depth = len(again.scores)
    while len(again.scores) == depth:
        again.work(1)
    assert again.proved
    assert again.moves[0] == first.moves[0]
