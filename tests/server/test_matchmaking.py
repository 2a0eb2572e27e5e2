"""Seeking, across two servers."""

import asyncio
from collections import Counter

import msgpack
import pytest

from noughts.sdk import Refused, TimeControl
from tests.support.playing import X_WINS, matched, play, play_at_random
from tests.support.waiting import eventually


async def rate(redis, player, rating):
    stored = msgpack.packb([rating, 50.0, 0.06, 0, 0, 0, 0])
    await redis.call("HSET", f"{{noughts}}:player:{player}", "rating:classic", stored)


async def seekers(world, redis, servers, *ratings):
    clients = [await world.raw(servers[n % len(servers)]) for n in range(len(ratings))]
    for client, rating in zip(clients, ratings, strict=True):
        await rate(redis, client.id, rating)
    return clients


async def seek(client, **fields):
    await client.ok("seek", **{"variants": ["classic"]} | fields)


async def opponent(client, start=0):
    game = client.games[(await client.expect("seek_ended", start))["game"]]
    return next(seat["id"] for seat in game["seats"] if seat["id"] != client.id)


async def queue(redis):
    return [key for key in await redis.keys() if key.startswith(("ticket:", "pool:"))]


async def test_only_seekers_who_share_a_variant_and_a_clock_are_paired(world):
    redis, *servers = await world.two_servers()
    wild, slow, both, misere = await seekers(world, redis, servers, *[1500] * 4)
    await seek(wild, variants=["wild"])
    await seek(slow, variants=["misere"], clock={"initial": 300})
    await seek(both, variants=["classic", "Misère"])
    await seek(misere, variants=["misere"], clock={"initial": 60, "increment": 2})

    assert await opponent(both) == misere.id
    [game] = both.games.values()
    assert (game["variant"], game["rated"], game["clock"]["increment"]) == ("misere", True, 2)
    assert [(await client.ok("unseek"))["game"] for client in (wild, slow)] == [None, None]
    assert (await both.ok("unseek"))["game"] == game["game"]
    assert await queue(redis) == []


async def test_the_nearest_rating_in_the_window_is_preferred(world):
    redis, *servers = await world.two_servers(widen_time=86_400)
    clients = far, near, outside, last = await seekers(
        world, redis, servers, 1410, 1560, 2000, 1500
    )
    for client in clients:
        await seek(client)
    assert await opponent(last) == near.id
    assert far.games == outside.games == {}


async def test_anyone_will_do_once_the_window_is_wide(world):
    redis, *servers = await world.two_servers(widen_time=0.5)
    weak, strong = await seekers(world, redis, servers, 400, 2900)
    await seek(weak)
    await seek(strong)
    assert await opponent(weak) == strong.id


async def test_the_last_opponent_is_avoided_only_while_there_is_a_choice(world):
    redis, *servers = await world.two_servers(widen_time=86_400)
    ada, bob, eve = await seekers(world, redis, servers, 1500, 1480, 1590)
    for expected, waiting in ((bob, [bob]), (bob, [bob]), (eve, [bob, eve])):
        start = len(ada.received)
        for client in (*waiting, ada):
            await seek(client)
        assert await opponent(ada, start) == expected.id
        game = (await ada.expect("seek_ended", start))["game"]
        await ada.ok("resign", game=game)
        await expected.state(game, status="over")


async def test_the_first_seat_goes_to_whoever_has_had_it_less(world):
    _, one, two = await world.two_servers(widen_time=0.001)
    ada, bob = await world.client(one), await world.client(two)
    lead = 0
    for _ in range(12):
        first, second = await matched(ada, bob, "wild")
        lead += 1 if first.state.seats[0].id == ada.player.id else -1
        assert abs(lead) <= 1
        await play([first, second], [(0, 0, "X"), (1, 0, "O")])
        await first.resign()
        await second.finished()


async def test_resigning_at_once_is_no_turn_in_the_second_seat(world):
    client = await world.client(await world.server(computer_wait=0))
    while (game := await client.seek("wild", computer=True)).seat == 1:
        await game.resign()
    await play_at_random(game)
    for _ in range(4):
        game = await client.seek("wild", computer=True)
        assert game.seat == 1
        await game.resign()
        await game.resign()


async def test_a_player_has_one_ticket_and_one_match(world):
    redis, one, two = await world.two_servers()
    phone = await world.raw(one)
    laptop, other = await world.raw(two, token=phone.token), await world.raw(two)
    await seek(phone)
    await seek(laptop)
    assert (await phone.expect("seek_ended"))["game"] is None
    assert len(await queue(redis)) == 2

    await seek(other)
    game = (await laptop.expect("seek_ended"))["game"]
    refusal = await phone.ask("seek", variants=["wild"])
    assert (refusal["code"], refusal["game"]) == ("forbidden", game)
    await other.ok("resign", game=game)
    await phone.state(game, status="over")
    await seek(phone)


async def test_a_lonely_seeker_gets_the_engine_nearest_in_rating(world):
    redis = await world.redis()
    server = await world.server(redis=redis, computer_wait=0.1)
    client = await world.client(server)
    await rate(redis, client.player.id, 900)
    await rate(redis, "engine:easy", 1000)
    game = await client.seek(computer=True)
    engine = game.state.seats[1 - game.seat]
    assert (engine.id, engine.kind, engine.rating) == ("engine:easy", "engine", 1000)

    practice = await client.create("classic", "self")
    for forbidden in (game.abort, game.undo, game.hint, practice.hint):
        with pytest.raises(Refused) as refusal:
            await forbidden()
        assert refusal.value.code in ("forbidden", "stale")
    await play_at_random(game)
    assert (await practice.hint()).reason == "safe"
    [standing] = (await client.leaderboard(kind="ais")).standings
    assert (standing.player.name, standing.wins + standing.losses + standing.draws) == ("Easy", 1)
    assert (await game.rematch()).seat == 1 - game.seat


async def test_a_bot_meets_bots_and_only_those_people_who_accept_a_computer(world):
    server = await world.server(computer_wait=0)
    bot, rival, person = [await world.raw(server, hello=False) for _ in range(3)]
    await bot.hello(bot=True)
    await rival.hello(bot=True)
    await person.hello()
    await seek(bot)
    await seek(person)
    assert person.games == {}
    await seek(person, computer=True)
    assert await opponent(person) == bot.id

    [game] = person.games
    await bot.ok("resign", game=game)
    await seek(bot)
    await seek(rival)
    assert await opponent(rival) == bot.id


async def test_unseek_racing_a_pairing_is_cancelled_or_matched_never_both(world):
    redis, one, two = await world.two_servers()
    results = Counter()

    async def race(clock):
        ada, bob = await world.raw(one), await world.raw(two)
        for number in range(100):
            await seek(ada, clock=clock)
            seeking = asyncio.create_task(seek(bob, clock=clock))
            for _ in range(number % 3):
                await ada.ok("history")
            game = (await ada.ok("unseek"))["game"]
            await seeking
            assert (await bob.ok("unseek"))["game"] == game
            results[game is None] += 1
            if game:
                await ada.ok("resign", game=game)
            ada.received.clear()
            bob.received.clear()

    await asyncio.gather(*(race({"initial": 100 + n}) for n in range(10)))
    assert (results.total(), len(results)) == (1000, 2)
    assert await queue(redis) == []


async def test_a_ticket_dies_with_its_connection_and_with_its_server(world):
    redis, one, _ = await world.two_servers(node_timeout=2)
    for kill in (lambda client: client.cut(), lambda client: one.kill()):
        client = await world.raw(one)
        await seek(client)
        assert await queue(redis)
        kill(client)

        async def is_empty():
            return not await queue(redis)

        await eventually(is_empty)


async def test_a_thousand_seekers_make_five_hundred_games(world):
    redis, *servers = await world.two_servers()
    clients = []
    for _ in range(10):
        clients += await asyncio.gather(*(world.raw(servers[n % 2]) for n in range(100)))
    await asyncio.gather(*map(seek, clients))
    ends = await asyncio.gather(*(client.expect("seek_ended") for client in clients))
    assert Counter(Counter(end["game"] for end in ends).values()) == {2: 500}
    assert await queue(redis) == []


async def test_a_match_racing_an_invite_and_a_rematch_leaves_one_rated_game_each(world):
    _, one, two = await world.two_servers(widen_time=0.001)
    for number in range(10):
        ada, bob, eve = [await world.client(server) for server in (one, two, two)]
        clock = TimeControl(initial=100 + number)
        sides = await matched(ada, bob, clock=clock)
        await play(sides, X_WINS)
        invite = (await eve.create()).invite
        raw_ada, raw_bob, raw_eve = [
            await world.raw(server, token=client.token)
            for server, client in ((one, ada), (two, bob), (two, eve))
        ]
        await raw_ada.ok("rematch", game=sides[0].id)
        await seek(raw_eve, clock=clock.model_dump())
        racers = [
            raw_ada.ask("seek", variants=["classic"], clock=clock.model_dump()),
            raw_bob.ask("rematch", game=sides[0].id),
        ]
        *replies, friendly = await asyncio.gather(*racers[:: (-1) ** number], ada.join(invite))

        assert {reply.get("code", "ok") for reply in replies} in ({"ok"}, {"ok", "forbidden"})
        await ada.history()
        [rated] = [game for game in ada.games if game.state.rated]
        other = bob if bob.player.id in [seat.id for seat in rated.state.seats] else eve
        await other.history()
        assert [game.id for game in other.games if game.state.rated] == [rated.id]
        assert friendly.state.status == "playing"


async def test_a_seeker_is_found_again_if_the_server_that_paired_them_dies(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    doomed = await world.server(redis=proxy.address)
    steady = await world.server(redis=redis, node_timeout=2)
    ada, bob, cat = await world.raw(steady), await world.raw(doomed), await world.raw(steady)

    def die_before_the_game_is_made(wire, data):
        if b"\xa7tickets" not in data:
            return data
        doomed.kill()
        return b""

    await ada.ok("seek", variants=["classic"])
    proxy.to_server = die_before_the_game_is_made
    await bob.send("seek", variants=["classic"])
    await bob.closed()
    await cat.ok("seek", variants=["classic"])
    assert (await ada.expect("seek_ended"))["game"] == (await cat.expect("seek_ended"))["game"]


async def test_a_seeker_goes_on_if_the_opponent_cancels_just_as_they_are_paired(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    slow, quick = await world.server(redis=proxy.address), await world.server(redis=redis)
    ada, bob, cat = await world.raw(quick), await world.raw(slow), await world.raw(quick)
    paired = asyncio.Event()

    def stall_once_paired(wire, data):
        if b"\xa6paired" in data and not paired.is_set():
            slow.freeze()
            paired.set()
        return data

    await ada.ok("seek", variants=["classic"])
    proxy.to_client = stall_once_paired
    await bob.send("seek", variants=["classic"])
    await paired.wait()
    assert (await ada.ok("unseek"))["game"] is None
    slow.thaw()
    await cat.ok("seek", variants=["classic"])
    assert (await bob.expect("seek_ended"))["game"] == (await cat.expect("seek_ended"))["game"]
    assert not ada.games
