"""What the start and the end of a rated game do to its seats and its players' ratings."""

from noughts.server.game.endings import call_off
from noughts.server.game.ratings import Rating, lacks_ratings, rate
from tests.support.games import new, played
from tests.support.playing import DRAW, X_WINS

STRONG = Rating(1800, 60, wins=30, played_at=1_000)


def test_a_new_rated_game_shows_its_players_ratings_and_changes_none():
    assert lacks_ratings(new("match"))
    game, after = rate(new("match"), [Rating(), STRONG], 1_000)
    shown = [(seat.rating, seat.provisional, seat.change) for seat in game.seats]
    assert (shown, after) == ([(1500, True, None), (1800, False, None)], [])
    assert not lacks_ratings(game)


def test_the_end_gives_each_seat_its_change_once():
    over = played(rate(new("match"), [Rating(), Rating()], 0)[0], X_WINS)
    assert lacks_ratings(over)
    game, (winner, loser) = rate(over, [Rating(), Rating()], 50)
    assert [(seat.rating, seat.change) for seat in game.seats] == [(1500, 162), (1500, -162)]
    assert (round(winner.rating), winner.wins, winner.played_at) == (1662, 1, 50)
    assert (round(loser.rating), loser.losses) == (1338, 1)
    assert not lacks_ratings(game)


def test_a_draw_moves_the_two_ratings_together():
    game, after = rate(played(new("match"), DRAW), [Rating(), STRONG], 1_000)
    assert game.seats[0].change > 0 > game.seats[1].change
    assert [rating.draws for rating in after] == [1, 1]


def test_an_aborted_or_unrated_game_is_not_rated():
    assert not lacks_ratings(call_off(new("match"), 0).game)
    for mode in ("friend", "engine", "self"):
        assert not lacks_ratings(new(mode))
        assert not lacks_ratings(played(new(mode), X_WINS))
