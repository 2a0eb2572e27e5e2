from collections import Counter
from random import Random

import pytest

from noughts import ai
from noughts.ai._odds import odds
from noughts.ai._sizes import random_game
from noughts.rules import Context, Move
from noughts.variants import Classic, Notakto
from tests.rules.boards import drawn


def test_easy_wins_three_times_in_four_and_otherwise_blocks_half_the_time():
    chances = odds(ai.easy, drawn(Classic(), "XX./OO./..."))
    anywhere = 1 / 4 * 1 / 2 * 1 / 5
    assert chances[Move(2, 0, "X")] == pytest.approx(3 / 4 + anywhere)
    assert chances[Move(2, 1, "X")] == pytest.approx(1 / 8 + anywhere)
    assert chances[Move(0, 2, "X")] == pytest.approx(anywhere)


@pytest.mark.parametrize("variant", [Classic(), Notakto()], ids=lambda v: type(v).__name__)
@pytest.mark.parametrize("level", ai._MENU, ids=lambda level: level.__name__)
def test_a_level_plays_each_move_as_often_as_its_odds_say(level, variant):
    ctx = Context(Random(0), 60)
    for board in list(random_game(variant.start(), Random(3)))[2:-1]:
        chances, played = odds(level, board), Counter(level(board, ctx) for _ in range(300))
        assert sum(chances.values()) == pytest.approx(1)
        assert played.keys() <= chances.keys()
        assert all(abs(played[move] / 300 - chance) < 0.1 for move, chance in chances.items())
