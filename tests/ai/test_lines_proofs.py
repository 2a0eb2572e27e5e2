"""What the search for lines calls proved, against brute force through the rules themselves."""

from functools import cache
from random import Random

import pytest

from noughts.ai._compiled_lines import search
from noughts.ai._value import Value
from noughts.rules import EMPTY
from tests.ai.test_lines import looks, rules


@cache
def truth(board):
    """The result with best play, in which the winner hurries and the loser holds out."""
    if board.outcome:
        return Value(board.outcome.winner, 0)
    after = [board.play(move) for move in board.moves]
    if any(b.outcome and b.outcome.winner == board.turn for b in after):
        return Value(board.turn, 1)

    def merit(value):
        return value.result_for(board.turn) * (1000 - value.moves)

    best = max(map(truth, after), key=merit)
    return Value(best.winner, best.moves + 1)


def late_position(variant, empties, rng):
    """A board with this many empty cells, from random moves that mostly leave no win at once."""

    def quiet(board):
        return not board.outcome and not any(board.play(move).outcome for move in board.moves)

    while True:
        board = variant.start()
        while not board.outcome and "".join(board.rows).count(EMPTY) > empties:
            after = [board.play(move) for move in rng.sample(board.moves, len(board.moves))]
            board = next(filter(quiet, after), after[0])
        if not board.outcome:
            return board


@pytest.mark.parametrize(
    ("kind", "width", "height", "run", "exact", "empties"),
    [
        ("lines", 3, 3, 3, False, 7),
        ("lines", 4, 3, 3, False, 8),
        ("lines", 5, 5, 4, False, 7),
        ("lines", 4, 4, 3, True, 7),
        ("lines", 14, 1, 3, True, 8),
        ("lines", 1, 9, 2, True, 6),
        ("falling", 5, 4, 4, False, 9),
        ("falling", 4, 4, 3, False, 9),
        ("falling", 5, 3, 3, True, 9),
    ],
)
def test_the_end_of_a_game_is_proved_rightly(kind, width, height, run, exact, empties):
    variant, shape = rules(width, height, run, kind=kind, exact=exact)
    rng = Random(0)
    for _ in range(10):
        board = late_position(variant, empties, rng)
        true = truth(board)
        for allowed in (0, 1000):
            move, score, value = search(board, shape, rng, looks(allowed))
            if value is None:
                assert not allowed and abs(score) < 1, str(board)
                continue
            assert value.winner == true.winner == truth(board.play(move)).winner, str(board)
            assert score == true.result_for(board.turn)
            assert value.moves >= true.moves, str(board)
            if allowed and true.moves <= 4:
                assert value == true, str(board)
            if value.winner == board.turn:
                assert truth(board.play(move)).moves < value.moves, str(board)
    truth.cache_clear()


@pytest.mark.parametrize(
    ("width", "height", "run", "winner"),
    [(3, 3, 3, None), (4, 3, 3, 0), (4, 4, 4, None), (6, 6, 4, 0), (15, 15, 4, 0), (5, 5, 9, None)],
)
def test_known_games_are_solved_from_the_start(width, height, run, winner):
    variant, shape = rules(width, height, run)
    assert search(variant.start(), shape, Random(0), looks(5000)).value.winner == winner
