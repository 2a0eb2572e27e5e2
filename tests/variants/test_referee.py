from random import Random

import pytest

from loadtest.referee import Referee
from noughts.variants import Classic, FourInARow, Gomoku, Misere, Ultimate


@pytest.mark.parametrize(
    ("name", "variant", "games", "results"),
    [
        ("classic", Classic(), 200, {0, 1, None}),
        ("misere", Misere(), 200, {0, 1, None}),
        ("four-in-a-row", FourInARow(), 200, {0, 1}),
        ("ultimate", Ultimate(), 60, {0, 1, None}),
        ("gomoku", Gomoku(), 12, {0, 1}),
    ],
)
def test_openspiel_agrees_on_every_legal_move_and_every_result(name, variant, games, results):
    rng, seen = Random(0), set()
    for _ in range(games):
        referee = Referee(name, variant)
        while referee.board.moves:
            assert sorted(referee.board.moves) == sorted(referee.legal()), str(referee.board)
            referee.play(rng.choice(referee.board.moves))
        assert referee.state.is_terminal()
        assert referee.board.outcome.winner == referee.winner()
        seen.add(referee.winner())
    assert seen >= results
