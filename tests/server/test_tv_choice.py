"""Which game TV prefers."""

import pytest
from msgspec.structs import replace

from noughts.server.game.model import Seat
from noughts.server.jobs.tv_choice import Appeal, appeal, best, following
from tests.support.games import ENGINE, new, played, played_at
from tests.support.playing import X_WINS

MOVED = played_at(new(), 0)
BOTS = new("match", seats=(Seat("b", "B", "bot"), ENGINE))


@pytest.mark.parametrize(
    ("game", "attended", "idle", "expected"),
    [
        (MOVED, True, 7_000, Appeal.QUICK_PEOPLE),
        (MOVED, True, 15_000, Appeal.PEOPLE),
        (new(), True, 0, Appeal.PEOPLE),
        (MOVED, True, 30_000, Appeal.SLOW_PEOPLE),
        (MOVED, True, 30_001, Appeal.NONE),
        (MOVED, False, 7_000, Appeal.JUST_LEFT),
        (MOVED, False, 8_000, Appeal.NONE),
        (BOTS, True, 0, Appeal.BOTS),
        (new("exhibition"), False, 60_000, Appeal.ENGINES),
        (replace(MOVED, quiet=True), True, 0, Appeal.NONE),
        (played(new(), X_WINS), True, 0, Appeal.NONE),
    ],
)
def test_appeal(game, attended, idle, expected):
    assert appeal(game, attended, idle, 15_000) == expected


def listed(*appeals):
    return [(replace(MOVED, id=name), worth) for name, worth in zip("abcd", appeals, strict=False)]


def names(games):
    return "".join(game.id for game in games)


def test_the_best_have_the_most_appeal_and_must_beat_the_present_game():
    games = listed(Appeal.SLOW_PEOPLE, Appeal.PEOPLE, Appeal.PEOPLE, Appeal.NONE)
    found = [names(best(games, over)) for over in (Appeal.NONE, Appeal.SLOW_PEOPLE, Appeal.PEOPLE)]
    assert found == ["bca", "bc", ""]


def test_next_goes_round_all_that_are_worth_watching():
    games = listed(Appeal.PEOPLE, Appeal.NONE, Appeal.PEOPLE, Appeal.ENGINES)
    assert [names(following(games, current)) for current in "acdz"] == ["cd", "da", "ac", "acd"]
