"""The `game` event is built without validation, so these check it against its model."""

import pytest
from msgspec.structs import replace

from noughts.protocol import JSON, MSGPACK, events
from noughts.server.game import views
from noughts.server.game.ratings import Rating, rate
from tests.support.games import new, played, played_at, positions, waiting
from tests.support.playing import X_WINS

GAMES = {
    "waiting": waiting(),
    "timed": played_at(new(clock=(60_000, 2_000), variant="ultimate"), 1_000),
    "absent": replace(new(clock=(60_000, 0)), away=(None, 30_000)),
    "rated": rate(played(new("match", (60_000, 0)), X_WINS), [Rating(), Rating()], 0)[0],
}


def event(game, codec=JSON, now=4_000):
    built = views.game_event(game, positions().of(game), views.shown_seats(game), now)
    return codec.decode(codec.encode(built))


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=["json", "msgpack"])
@pytest.mark.parametrize("name", GAMES)
def test_the_event_has_exactly_what_its_model_has(name, codec):
    sent = event(GAMES[name], codec)
    assert events.Game.model_validate(sent).model_dump(mode="json") == sent


def test_times_are_in_seconds_as_of_sending():
    clock = {"initial": 60, "increment": 2, "remaining": [61, 57], "running": 1}
    assert event(GAMES["timed"])["clock"] == clock
    assert [seat["away"] for seat in event(GAMES["absent"])["seats"]] == [None, 26]


def test_only_a_game_in_play_has_legal_moves():
    counts = {name: len(event(game)["legal"]) for name, game in GAMES.items()}
    assert counts == {"waiting": 0, "timed": 8, "absent": 9, "rated": 0}


def test_a_summary_agrees_with_the_event():
    game = GAMES["rated"]
    summary, sent = views.summary(game, positions(), 3).model_dump(mode="json"), event(game)
    assert (summary.pop("moves"), summary.pop("watchers"), summary.pop("started")) == (5, 3, 0)
    assert summary.items() <= sent.items()
