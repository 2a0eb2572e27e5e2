"""Offers of a rematch, the rematch itself, and the running score."""

import pytest
from msgspec.structs import replace

from noughts.server.game import rematches
from noughts.server.game.change import Change, EngineToMove
from noughts.server.game.endings import abort, call_off
from noughts.server.game.model import Seat
from tests.support.games import ENGINE, O, X, new, next_origin, played, refusal, waiting
from tests.support.playing import DRAW, X_WINS


def rematch(game, player, accept=True, seat_now=lambda seat: seat):
    return rematches.rematch(game, player, accept, seat_now, next_origin, 500)


def review(game, now, x=True, o=True):
    return rematches.review_offer(game, {"x": x, "o": o}, now, 5_000).game


@pytest.fixture
def offered():
    return rematch(played(new(), X_WINS), "x").game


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


@pytest.mark.parametrize(("player", "how"), [("x", (0, "withdrawn")), ("o", (1, "declined"))])
def test_an_offer_is_withdrawn_or_declined_until_the_next(offered, player, how):
    ended = rematch(offered, player, accept=False).game
    assert (ended.rematch_offers, ended.offer_ended) == ((False, False), how)
    assert rematch(ended, player).game.offer_ended is None


def test_the_computer_agrees_at_once_and_swaps_seats_only_in_a_rated_game():
    assert rematch(played(new("engine"), X_WINS), "x").spawn.seats == (X, ENGINE)
    rated = rematch(played(new("match", seats=(X, ENGINE)), X_WINS), "x")
    assert (rated.spawn.seats, rated.events) == ((ENGINE, X), (EngineToMove(rated.spawn),))


def test_a_rematch_has_present_names_and_no_old_ratings():
    over = played(new("match", seats=(replace(X, rating=1600, change=9), ENGINE)), X_WINS)
    spawn = rematch(over, "x", seat_now=lambda seat: replace(seat, name=seat.name.upper())).spawn
    assert spawn.seats[1] == Seat("x", "XENA", "human")


def test_each_wrong_rematch_is_forbidden():
    assert refusal(rematch, new(), "x") == "forbidden"
    assert refusal(rematch, played(new(), X_WINS), "stranger") == "forbidden"
    assert refusal(rematch, abort(waiting(), "x", 0).game, "x") == "forbidden"


def test_a_search_withdraws_your_own_offer_and_not_your_opponents(offered):
    assert rematches.withdraw(offered, "x").game.offer_ended == (0, "withdrawn")
    assert rematches.withdraw(offered, "o").game is offered


def test_an_offer_ends_as_soon_as_its_maker_leaves(offered):
    assert review(offered, 10**9) is offered
    ended = review(offered, 1, x=False)
    assert (ended.rematch_offers, ended.offer_ended) == ((False, False), (0, "left"))


def test_an_offer_waits_five_seconds_for_someone_who_has_left(offered):
    away = review(offered, 1_000, o=False)
    assert (away.away, review(away, 5_999, o=False)) == ((None, 6_000), away)
    back, ended = review(away, 6_000), review(away, 6_000, o=False)
    assert (back.away, back.rematch_offers) == ((None, None), (True, False))
    assert (ended.away, ended.offered_by, ended.offer_ended) == ((None, None), None, (1, "left"))
    assert rematch(away, "o").game.away == (None, None)


def test_the_score_follows_each_player_from_seat_to_seat():
    game = new()
    for cells in (X_WINS, DRAW, X_WINS, None, X_WINS, X_WINS):
        over = played(game, cells) if cells else call_off(game, 0).game
        game = rematch(rematch(over, "x").game, "o").spawn
    assert (game.seats, game.earlier, game.starter) == ((X, O), (3, 1, 1), 1)
