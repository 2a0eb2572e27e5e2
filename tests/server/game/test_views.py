"""The `game` event is built without validation, so these check it against its model."""

import pytest
from msgspec.structs import replace

from noughts.protocol import JSON, MSGPACK, events
from noughts.server.game import views
from noughts.server.game.ratings import Rating, rate
from tests.support.games import event, new, played, played_at, positions, waiting
from tests.support.moving import INFINITE_VANISHES, MORRIS_REPEATS
from tests.support.playing import X_WINS

GAMES = {
    "waiting": waiting(),
    "timed": played_at(new(clock=(60_000, 2_000), variant="ultimate"), 1_000),
    "absent": replace(new(clock=(60_000, 0)), away=(None, 30_000)),
    "declined": replace(played(new(), X_WINS), earlier=(0, 2, 1), offer_ended=(1, "declined")),
    "vanished": played(new(variant="infinite"), INFINITE_VANISHES),
    "drawn": played(new(variant="morris"), MORRIS_REPEATS),
    "rated": rate(played(new("match", (60_000, 0)), X_WINS), [Rating(), Rating()], 0)[0],
}


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=["json", "msgpack"])
@pytest.mark.parametrize("name", GAMES)
def test_the_event_has_exactly_what_its_model_has(name, codec):
    sent = event(GAMES[name], codec)
    assert events.Game.model_validate(sent).model_dump(mode="json") == sent


def test_times_are_in_seconds_as_of_sending():
    clock = {"initial": 60, "increment": 2, "remaining": [61, 57], "running": 1}
    assert event(GAMES["timed"])["clock"] == clock | {"first_move": None}
    assert [seat["away"] for seat in event(GAMES["absent"])["seats"]] == [None, 26]


def test_the_time_to_return_is_never_more_than_a_running_clock_has():
    game = replace(new(clock=(10_000, 0)), away=(30_000, 30_000))
    assert [seat["away"] for seat in event(game)["seats"]] == [6, 26]


def test_each_first_move_of_a_match_has_a_countdown():
    games = [played_at(new("match", (60_000, 0)), *[1_000] * moves) for moves in range(3)]
    assert [event(game)["clock"]["first_move"] for game in games] == [16, 17, None]
    assert event(new("match", (5_000, 0)))["clock"]["first_move"] == 1
    assert event(new(clock=(60_000, 0)))["clock"]["first_move"] is None


def test_the_score_comes_with_the_first_result_and_only_between_two():
    assert event(GAMES["declined"])["score"] == {"wins": [1, 2], "draws": 1}
    assert [event(game)["score"] for game in (new(), played(new("engine"), X_WINS))] == [None, None]


def test_only_a_game_in_play_has_legal_moves():
    counts = {name: len(event(game)["legal"]) for name, game in GAMES.items()}
    assert {name: n for name, n in counts.items() if n} == {"timed": 8, "absent": 9, "vanished": 3}


def test_a_summary_agrees_with_the_event():
    game = GAMES["rated"]
    summary, sent = views.summary(game, positions(), 3).model_dump(mode="json"), event(game)
    assert (summary.pop("moves"), summary.pop("watchers"), summary.pop("started")) == (5, 3, 0)
    assert summary.items() <= sent.items()
