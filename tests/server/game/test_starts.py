"""New games, joining and the rematch."""

from typing import get_args

import pytest
from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.protocol.events import Mode
from noughts.server.game import rematches, starts
from noughts.server.game.change import Change, EngineToMove, change_from
from noughts.server.game.endings import abort
from noughts.server.game.model import Seat
from noughts.server.game.modes import TRAITS
from tests.support.games import ENGINE, O, X, new, next_origin, played, refusal, waiting
from tests.support.playing import X_WINS

LATE = Seat("late", "Late", "human")


def rematch(game, player, accept=True, name_now=lambda seat: seat.name):
    return rematches.rematch(game, player, accept, name_now, next_origin, 500)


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


def test_a_rematch_needs_both_and_swaps_seats_on_the_same_terms():
    over = played(new(clock=(60_000, 1_000), private=True), X_WINS)
    offered = rematch(over, "o")
    assert (offered.game.rematch_offers, offered.spawn) == ((False, True), None)
    assert (offered.game.seq, offered.game.rev) == (over.seq, over.rev + 1)
    assert rematch(offered.game, "o") == Change(offered.game)

    agreed = rematch(offered.game, "x")
    spawn = agreed.spawn
    assert (agreed.game.rematch, agreed.events) == ("next", ())
    assert (spawn.id, spawn.seats, spawn.started, spawn.moved_at) == ("next", (O, X), 77, 500)
    assert (spawn.history, spawn.clock.left, spawn.private) == ((), (60_000, 60_000), True)


@pytest.mark.parametrize("accept", [True, False])
def test_a_rematch_that_has_begun_is_neither_made_again_nor_declined(accept):
    agreed = rematch(rematch(played(new(), X_WINS), "x").game, "o").game
    assert rematch(agreed, "x", accept) == Change(agreed)


@pytest.mark.parametrize("player", ["x", "o"])
def test_an_offer_is_withdrawn_or_declined(player):
    offered = rematch(played(new(), X_WINS), "x").game
    assert rematch(offered, player, accept=False).game.rematch_offers == (False, False)


def test_the_computer_agrees_at_once_and_swaps_seats_only_in_a_rated_game():
    assert rematch(played(new("engine"), X_WINS), "x").spawn.seats == (X, ENGINE)
    rated = rematch(played(new("match", seats=(X, ENGINE)), X_WINS), "x")
    assert (rated.spawn.seats, rated.events) == ((ENGINE, X), (EngineToMove(rated.spawn),))


def test_a_rematch_has_present_names_and_no_old_ratings():
    over = played(new("match", seats=(replace(X, rating=1600, change=9), ENGINE)), X_WINS)
    spawn = rematch(over, "x", name_now=lambda seat: seat.name.upper()).spawn
    assert spawn.seats[1] == Seat("x", "XENA", "human")


def test_each_wrong_rematch_is_forbidden():
    assert refusal(rematch, new(), "x") == "forbidden"
    assert refusal(rematch, played(new(), X_WINS), "stranger") == "forbidden"
    assert refusal(rematch, abort(waiting(), "x", 0).game, "x") == "forbidden"
