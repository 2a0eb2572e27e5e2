"""The compiled search for lines. Its time is counted in looks at the clock, not seconds."""

from itertools import count, pairwise
from random import Random
from statistics import median

import pytest

from noughts.ai import medium
from noughts.ai._compiled_lines import prepare, search, tough
from noughts.ai._compiled_lines._alphabeta import advance
from noughts.ai._compiled_lines._position import load
from noughts.ai._finding import Shape
from noughts.rules import EMPTY, Board, Move, Variant
from noughts.variants import FourInARow
from tests.rules.boards import context, drawn, played


def looks(allowed):
    """A `time_left` that runs out after it has been asked this many times."""
    asked = count(1)
    return lambda: float(next(asked) <= allowed)


def rules(width, height, run, *, kind="lines", exact=False):
    """A variant and its shape."""

    class Rules(FourInARow if kind == "falling" else Variant):
        def lines(self, board):
            return tuple(line for line in super().lines(board) if not exact or len(line) == run)

    Rules.width, Rules.height, Rules.run = width, height, run
    return Rules(), Shape(kind, width, height, run, exact)


def placed(variant, text, turn, left=0, top=0):
    """An otherwise empty board with the drawing at this offset."""
    rows = [""] * top + [EMPTY * left + row for row in text.split()]
    rows += [""] * (variant.height - len(rows))
    return Board(variant, [row.ljust(variant.width, EMPTY) for row in rows], turn)


def winning_moves(board):
    return [m for m in board.moves if (end := board.play(m).outcome) and end.winner == board.turn]


GOMOKU, FIVE = rules(15, 15, 5)
EXACT_GOMOKU, EXACTLY_FIVE = rules(15, 15, 5, exact=True)


def find(board, allowed, shape=FIVE, seed=0):
    return search(board, shape, Random(seed), looks(allowed))


@pytest.mark.parametrize(
    "game",
    [
        rules(9, 9, 5),
        rules(8, 7, 4, exact=True),
        rules(9, 7, 4, kind="falling"),
        rules(1, 30, 3),
        rules(30, 1, 3, kind="falling"),
        rules(9, 2, 2),
    ],
    ids=lambda game: "-".join(map(str, game[1])),
)
def test_with_no_time_at_all_it_takes_a_win_and_blocks_a_threat(game):
    variant, shape = game
    rng, won, blocked = Random(0), 0, 0
    for _ in range(4):
        board = variant.start()
        while not board.outcome:
            wins = winning_moves(board)
            threats = winning_moves(Board(variant, board.rows, 1 - board.turn))
            finding = find(board, 0, shape)
            for move in (finding.move, tough(board, shape, rng)):
                assert move in (wins or board.moves), str(board)
                if threats and not wins:
                    assert move[:2] in [threat[:2] for threat in threats], str(board)
            assert (finding.value == (board.turn, 1)) == bool(wins), str(board)
            won += bool(wins)
            blocked += bool(threats and not wins)
            board = board.play(rng.choice(board.moves))
    assert won and blocked


@pytest.mark.parametrize("kind", ["lines", "falling"])
@pytest.mark.parametrize(
    ("width", "height", "run", "exact"),
    [(1, 1, 1, False), (3, 2, 1, True), (1, 30, 9, True), (4, 4, 9, False), (10, 9, 9, False)],
)
def test_it_plays_out_a_game_of_any_odd_shape(kind, width, height, run, exact):
    variant, shape = rules(width, height, run, kind=kind, exact=exact)
    board, values = variant.start(), []
    while not board.outcome:
        finding = find(board, 1, shape)
        values.append(finding.value)
        board = board.play(finding.move)
    assert {value.winner for value in values if value} == {board.outcome.winner}


def test_with_exactly_five_it_stops_an_open_three():
    board = played(EXACT_GOMOKU, (6, 7), (0, 0), (7, 7), (14, 0), (8, 7))
    for seed in range(5):
        assert find(board, 10, EXACTLY_FIVE, seed).move[:2] in [(5, 7), (9, 7)]


def test_with_exactly_five_a_longer_line_is_neither_sought_nor_feared():
    text = """
        XXX.XX..
        ........
        ........
        ..OOO...
    """
    assert find(placed(GOMOKU, text, 0, 3, 3), 5) == (Move(6, 3, "X"), 1, (0, 1))
    assert find(placed(GOMOKU, text, 1, 3, 3), 5).move == Move(6, 3, "O")
    assert find(placed(EXACT_GOMOKU, text, 0, 3, 3), 5, EXACTLY_FIVE).move.y == 6
    assert find(placed(EXACT_GOMOKU, text, 1, 3, 3), 5, EXACTLY_FIVE).value == (1, 3)


def test_where_marks_fall_a_winning_cell_out_of_reach_is_not_opened():
    variant, shape = rules(9, 7, 4, kind="falling")
    text = """
        ..XXX....
        ..OXO..O.
    """
    board = placed(variant, text, 1, top=5)
    for seed in range(10):
        assert find(board, 2, shape, seed).move.x not in (1, 5)
        assert tough(board, shape, Random(seed)).x not in (1, 5)


@pytest.mark.parametrize(
    "game",
    [
        rules(9, 9, 5),
        rules(19, 19, 5, exact=True),
        rules(19, 19, 6),
        rules(100, 100, 5),
        rules(9, 7, 4, kind="falling"),
    ],
    ids=lambda game: "-".join(map(str, game[1])),
)
def test_a_short_search_beats_tough_from_both_seats(game):
    variant, shape = game
    for seat in (0, 1):
        board, rng = variant.start(), Random(seat)
        while not board.outcome:
            ours = board.turn == seat
            board = board.play(find(board, 5, shape).move if ours else tough(board, shape, rng))
        assert board.outcome.winner == seat, str(board)


def test_the_score_does_not_swing_with_the_seat_to_move():
    board, scores = played(GOMOKU, (7, 7), (8, 8)), []
    for _ in range(14):
        move, score, _ = find(board, 10)
        scores.append(-score if board.turn else score)
        board = board.play(move)
    assert min(scores) > 0
    assert median(abs(after - before) for before, after in pairwise(scores)) < 0.08


def test_a_forced_move_has_a_score_but_does_not_take_all_the_time():
    board = placed(GOMOKU, "OXXXX. ...... .OO...", 1, 4, 4)
    time_left = looks(100)
    move, score, value = search(board, FIVE, Random(0), time_left)
    assert move == Move(9, 4, "O") and 0 < abs(score) < 1 and value is None
    assert time_left() > 0


def test_it_stops_at_the_first_look_that_finds_no_time():
    answers = iter([1.0, 1.0, 0.0])
    search(played(GOMOKU, (7, 7)), FIVE, Random(0), lambda: next(answers))
    assert list(answers) == []


def test_it_opens_in_the_centre_and_varies_its_reply():
    assert find(GOMOKU.start(), 5).move == Move(7, 7, "X")
    assert len({find(played(GOMOKU, (7, 7)), 3, seed=seed).move for seed in range(8)}) > 2


def test_a_result_does_not_depend_on_what_was_searched_before():
    board = played(GOMOKU, (7, 7), (8, 8), (6, 8), (8, 6))

    def results():
        return find(board, 5), [tough(board, FIVE, Random(seed)) for seed in range(30)]

    before = results()
    find(board, 30)
    find(played(GOMOKU, (7, 7), (3, 3), (8, 8)), 7)
    assert results() == before


def test_nothing_is_compiled_after_prepare():
    prepare(FIVE)
    variant, shape = rules(4, 3, 3, kind="falling")
    find(drawn(variant, "..../..../.XO."), 5, shape)
    tough(GOMOKU.start(), FIVE, Random(0))
    assert len(advance.signatures) == len(load.signatures) == 1


def test_tough_usually_stops_an_open_three():
    board = played(GOMOKU, (6, 7), (0, 0), (7, 7), (14, 0), (8, 7))
    stopped = sum(tough(board, FIVE, Random(seed))[:2] in [(5, 7), (9, 7)] for seed in range(100))
    assert 55 <= stopped <= 85


def test_tough_usually_beats_medium():
    won = 0
    for seed in range(20):
        board, ctx, seat = GOMOKU.start(), context(seed, 60), seed % 2
        while not board.outcome:
            ours = board.turn == seat
            board = board.play(tough(board, FIVE, ctx.rng) if ours else medium(board, ctx))
        won += board.outcome.winner == seat
    assert won >= 14
