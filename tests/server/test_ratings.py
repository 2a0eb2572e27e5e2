"""Glicko-2, leaderboards, profiles and history."""

import asyncio
import random

import pytest
from msgspec.structs import astuple

from noughts.server.game.glicko import Glicko
from noughts.server.game.ratings import Rating
from tests.support.playing import X_WINS, friends, matched, play, play_at_random


def test_glickmans_example_is_reproduced():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    rating, deviation, volatility = astuple(Glicko(1500, 200, 0.06).after(games))
    assert (rating, deviation) == pytest.approx((1464.0507, 151.5165), abs=5e-5)
    assert volatility == pytest.approx(0.059996, abs=5e-7)


def test_players_of_known_strength_end_in_the_right_order():
    rng = random.Random(7)
    strengths = [1000, 1250, 1500, 1750, 2000]
    ratings = dict.fromkeys(strengths, Rating())
    for second in range(2000):
        a, b = rng.sample(strengths, 2)
        score = float(rng.random() < 1 / (1 + 10 ** ((b - a) / 400)))
        ratings[a], ratings[b] = (
            ratings[a].after(ratings[b], score, second),
            ratings[b].after(ratings[a], 1 - score, second),
        )
    assert sorted(strengths, key=lambda strength: ratings[strength].rating) == strengths
    assert not any(rating.provisional for rating in ratings.values())


def test_a_rating_grows_less_certain_with_rest_but_never_beyond_a_newcomers():
    assert (
        50 < Glicko(1500, 50).rested(10).deviation < Glicko(1500, 50).rested(1e9).deviation == 350
    )


async def test_a_match_and_its_rematch_are_rated_and_a_friendly_game_is_not(world):
    _, one, two = await world.two_servers()
    ada, bob = await world.client(one), await world.client(two)
    await play(await friends(ada, bob), X_WINS)
    assert (await ada.profile()).ratings == ()

    sides = await matched(ada, bob)
    await play(sides, X_WINS)
    seats = sides[1].state.seats
    assert [(s.rating, s.change, s.provisional) for s in seats] == [
        (1500, 162, True),
        (1500, -162, True),
    ]
    board = await bob.leaderboard()
    assert [(row.rank, row.player.id, row.rating) for row in board.standings] == [
        (1, seats[0].id, 1662),
        (2, seats[1].id, 1338),
    ]

    again = await asyncio.gather(*(side.rematch() for side in sides))
    assert [(seat.rating, seat.change) for seat in again[0].state.seats] == [
        (1338, None),
        (1662, None),
    ]
    await play(again, X_WINS)
    [rating] = (await bob.profile(f"{one.url}/player/{ada.player.id}")).ratings
    assert (rating.variant, rating.wins, rating.losses) == ("classic", 1, 1)
    assert (
        (await ada.leaderboard("wild")).standings
        == (await ada.leaderboard(kind="ais")).standings
        == ()
    )


async def test_an_engine_that_ends_many_games_at_once_has_each_rated_once(world):
    _, *servers = await world.two_servers(computer_wait=0)
    clients = [await world.client(servers[n % 2]) for n in range(30)]
    games = [await client.seek(computer=True) for client in clients]
    await asyncio.gather(*map(play_at_random, games))
    rows = (await clients[0].leaderboard(kind="ais")).standings
    assert sum(row.wins + row.losses + row.draws for row in rows) == 30

    pages = [await clients[0].leaderboard(page=page) for page in (1, 2, 3)]
    assert [(page.pages, len(page.standings)) for page in pages] == [(2, 20), (2, 10), (2, 0)]
    ratings = [row.rating for page in pages for row in page.standings]
    assert ratings == sorted(ratings, reverse=True)


async def test_history_is_paged_and_hides_private_games_from_others(world, server):
    ada, bob = await world.client(server), await world.client(server)
    played = []
    for number in range(45):
        played.insert(0, await ada.create(engine="random", private=number % 3 == 0))
    await asyncio.gather(*(game.resign() for game in reversed(played)))

    async def read(reader):
        found, before = [], None
        while True:
            page = await reader.history(ada.player.id, before=before)
            found += [summary.game for summary in page.games]
            if (before := page.next) is None:
                return found

    assert await read(ada) == [game.id for game in played]
    assert await read(bob) == [game.id for game in played if not game.state.private]
