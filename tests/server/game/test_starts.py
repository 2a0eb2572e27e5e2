"""New games, and joining them."""

from typing import get_args

import pytest
from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.protocol.events import Mode, Player
from noughts.server.game import starts
from noughts.server.game.change import Change, EngineToMove, change_from
from noughts.server.game.endings import abort
from noughts.server.game.model import Seat
from noughts.server.game.modes import TRAITS
from tests.support.games import ENGINE, O, X, new, played, refusal, waiting
from tests.support.playing import X_WINS

LATE = Seat("late", "Late", "human")


def test_every_mode_has_its_row_in_the_table():
    assert set(TRAITS) == set(get_args(Mode))


def test_a_game_waits_only_if_a_seat_is_free_and_one_screen_is_private():
    assert (waiting().status, new().status) == ("waiting", "playing")
    assert (new().private, new("self").private, new(private=True).private) == (False, True, True)


def test_a_new_game_in_which_an_engine_begins_says_so():
    game = new("engine", seats=(ENGINE, X))
    assert change_from(None, game).events == (EngineToMove(game),)
    assert change_from(None, new("engine")).events == ()


def test_the_first_seat_goes_to_whoever_has_had_it_less():
    for coin in (True, False):
        assert (starts.in_turn(X, O, 1, coin), starts.in_turn(X, O, -1, coin)) == ((O, X), (X, O))
    assert {starts.in_turn(X, O, 0, coin) for coin in (True, False)} == {(X, O), (O, X)}


@pytest.mark.parametrize(("before", "after"), [((X, None), (X, O)), ((None, X), (O, X))])
def test_joining_takes_the_free_seat_and_starts_the_clock(before, after):
    game = starts.join(new(seats=before, invite="secret", clock=(1_000, 0)), O, 9_000).game
    assert (game.seats, game.status, game.invite, game.seq) == (after, "playing", None, 1)
    first = played(game, X_WINS[:1], now=9_400)
    assert (first.clock.left, first.times) == ((600, 1_000), (400,))


def test_joining_your_own_game_or_joining_twice_changes_nothing():
    game = waiting()
    assert starts.join(game, X, 1) == Change(game)
    joined = starts.join(game, O, 1).game
    assert starts.join(joined, O, 2) == Change(joined)


@pytest.mark.parametrize(("private", "named"), [(False, "g"), (True, None)])
def test_a_latecomer_is_told_the_game_unless_it_is_private(private, named):
    with pytest.raises(Refused) as raised:
        starts.join(new(private=private), LATE, 1)
    assert (raised.value.code, raised.value.game) == ("seat_taken", named)


def test_a_withdrawn_invite_cannot_be_taken():
    assert refusal(starts.join, abort(waiting(), "x", 0).game, O, 1) == "game_over"


@pytest.mark.parametrize(("clock", "status"), [((60_000, 0), "waiting"), (None, "playing")])
def test_only_a_timed_game_waits_for_its_host(clock, status):
    game = starts.join(waiting(clock=clock), O, 9, host_is_here=False).game
    assert (game.status, game.seats, game.invite) == (status, (X, O), None)
    assert refusal(starts.join, game, LATE, 10) == "seat_taken"


def test_a_new_name_reaches_only_a_game_that_has_not_begun():
    renamed, begun = Player(id="x", name="Xavier", kind="human"), new()
    assert starts.rename(waiting(), renamed).game.seats == (replace(X, name="Xavier"), None)
    assert starts.rename(begun, renamed).game is begun
