"""Games as bytes."""

import msgpack
import pytest

from noughts.server.game.model import Game
from noughts.server.store.records import Unreadable, pack, unpack
from tests.support.games import new, played, played_at
from tests.support.playing import X_WINS

FIELDS = Game.__struct_fields__
GAME = played_at(new(clock=(60_000, 0)), 100, 250, 900)


def with_item(name, value, game=GAME):
    items = msgpack.unpackb(pack(game))
    items[FIELDS.index(name)] = value
    return msgpack.packb(items)


@pytest.mark.parametrize("game", [GAME, played(new("match"), X_WINS)])
def test_a_game_is_read_as_it_was_written(game):
    assert unpack(pack(game)).game == game


def test_format_1_is_read_with_seats_that_took_turns_at_unknown_times():
    items = msgpack.unpackb(pack(GAME))[: FIELDS.index("format")]
    game = unpack(msgpack.packb(items)).game
    assert (game.history, game.clock, game.seats) == (GAME.history, GAME.clock, GAME.seats)
    assert (game.turn, game.movers, game.times) == (1, (0, 1, 0), (None, None, None))
    assert played_at(game, 1_000).times == (None, None, None, 100)


def test_fields_from_a_later_release_are_written_back():
    later = ["tournament", {"notes": [1.5, None, b"\xff"]}]
    record = unpack(msgpack.packb(msgpack.unpackb(pack(GAME)) + later))
    assert record.game == GAME
    moved = played_at(record.game, 1_000)
    assert msgpack.unpackb(pack(moved, record.unknown)) == msgpack.unpackb(pack(moved)) + later


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"not msgpack",
        pack(GAME)[:-1],
        msgpack.packb({"id": "g"}),
        b"\x91" * 100_000,
        with_item("mode", "simul"),
        with_item("format", 3),
        with_item("turn", 2),
        with_item("movers", [0]),
        with_item("status", "over"),
        with_item("seats", [None, None]),
        with_item("end", [5, [], "rules"], played(new(), X_WINS)),
    ],
    ids=range(12),
)
def test_what_cannot_be_played_on_is_unreadable(data):
    with pytest.raises(Unreadable):
        unpack(data)
