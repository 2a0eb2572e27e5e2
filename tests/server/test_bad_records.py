"""One record that cannot be read, or one odd setting or clock, harms nothing else."""

import asyncio

import msgpack
import pytest

from noughts.sdk import TimeControl
from noughts.server.game.model import Game
from tests.support.playing import X_WINS, friends, matched, play, raw_friends
from tests.support.waiting import eventually

LONG = TimeControl(initial=600)


def key(game):
    return f"{{noughts}}:game:{game}"


def with_unknown_mode(data):
    items = msgpack.unpackb(data)
    items[Game.__struct_fields__.index("mode")] = "simul"
    return msgpack.packb(items)


@pytest.mark.parametrize("damage", [with_unknown_mode, lambda data: data[:9], lambda data: b""])
async def test_an_unreadable_game_is_set_aside_once_and_comes_back_when_mended(world, damage):
    world.expects_tracebacks = True
    redis = await world.redis()
    first = await world.server(redis=redis)
    ada, bob = await world.raw(first), await world.raw(first)
    bad = await raw_match(ada, bob)
    good = await raw_friends(ada, bob)
    assert await first.stop() == 0
    sound = await redis.call("GET", key(bad))
    await redis.call("SET", key(bad), damage(sound))

    server = await world.server(redis=redis)
    viewer = await world.raw(server)
    await viewer.ok("watch_tv")
    assert (await viewer.expect("tv"))["game"] == good
    await viewer.ok("watch_lobby")
    assert [game["game"] for game in (await viewer.expect("lobby"))["games"]] == [good]
    back = await world.raw(server, hello=False)
    assert (await back.hello(token=ada.token))["games"] == [good]
    for command in ("watch", "resign", "analysis"):
        assert await back.code(command, game=bad) == "not_found"
    assert await back.code("seek", variants=["wild"]) == "ok"
    assert (server.log.count(bad), "Traceback" in server.log) == (1, False)
    assert await redis.call("GET", key(bad)) == damage(sound)

    await redis.call("SET", key(bad), sound)
    await viewer.expect(lambda message: message["type"] == "lobby" and message["total"] == 2)
    assert await back.code("resign", game=bad) == "ok"


async def raw_match(one, other):
    start = len(one.received)
    for client in (one, other):
        await client.ok("seek", variants=["classic"], clock={"initial": 600})
    return (await one.expect("seek_ended", start))["game"]


async def spoil(redis, game):
    """Make a game's record unreadable, and return the sound one."""
    sound = await redis.call("GET", key(game))
    await redis.call("SET", key(game), with_unknown_mode(sound))
    return sound


async def test_a_cached_game_that_is_set_aside_holds_up_neither_tv_nor_its_players(world):
    world.expects_tracebacks = True
    redis = await world.redis()
    server = await world.server(redis=redis, tv_linger=0, no_rate_limits=False, max_games=2)
    ada, bob, viewer = [await world.raw(server) for _ in range(3)]
    bad = await raw_match(ada, bob)
    await viewer.ok("watch_tv")
    await viewer.state(bad)
    good = await raw_friends(ada, bob)
    sound = await spoil(redis, bad)
    assert await ada.code("resign", game=bad) == "not_found"

    await viewer.expect(lambda message: message == {"type": "tv", "game": good})
    practice = (await ada.ok("create", variant="classic", opponent="self"))["game"]
    assert await ada.code("hint", game=practice) == "ok"
    assert await ada.code("create", variant="classic", opponent="self") == "rate_limited"

    newer = await raw_match(ada, bob)
    await redis.call("SET", key(bad), sound)
    await ada.ok("resign", game=bad)
    assert (await ada.ask("seek", variants=["wild"]))["game"] == newer
    assert "aside" not in await redis.keys()


async def test_a_game_that_comes_back_ends_its_players_seek_for_good(world):
    world.expects_tracebacks = True
    redis = await world.redis()
    server = await world.server(redis=redis)
    ada, bob = await world.raw(server), await world.raw(server)
    bad = await raw_match(ada, bob)
    sound = await spoil(redis, bad)
    assert await ada.code("resign", game=bad) == "not_found"
    await ada.ok("seek", variants=["wild"])

    await redis.call("SET", key(bad), sound)
    start = len(ada.received)
    await world.raw(server, token=ada.token)
    assert (await ada.expect("seek_ended", start))["game"] == bad
    await ada.ok("profile")
    assert not [name for name in await redis.keys() if name.startswith(("ticket", "pool"))]


async def test_a_damaged_ticket_score_or_list_stops_no_seek_and_no_exhibition(world):
    redis = await world.redis()
    server = await world.server(redis=redis, tv_linger=0, exhibitions_kept=1)
    ada, bob, cat = [await world.raw(server) for _ in range(3)]
    await ada.ok("seek", variants=["classic"], clock={"initial": 600})
    await redis.call("SET", f"{{noughts}}:ticket:{ada.id}", b"\xc1")
    await redis.call("HSET", f"{{noughts}}:player:{ada.id}", "score:classic:", b"\xc1")
    await redis.call("HSET", "{noughts}:player:engine:hard", "lead:classic", "many")
    await redis.call("LPUSH", "{noughts}:exhibitions", b"\xc1")

    await ada.ok("watch_tv")
    assert (await ada.expect("game"))["mode"] == "exhibition"
    assert (await ada.ok("scoreboard", variant="classic"))["played"] == 0
    assert await raw_match(bob, cat)


async def test_a_key_of_the_wrong_type_keeps_no_stored_move_from_its_players(world):
    world.expects_tracebacks = True
    redis, one, two = await world.two_servers()
    ada, bob = await world.raw(one), await world.raw(two)
    game = await raw_friends(ada, bob)
    await redis.call("SET", f"{{noughts}}:watchers:{game}", "not a hash")
    await ada.play(game, 0, 0)
    assert (await bob.state(game, seq=2))["rows"] == ["X..", "...", "..."]


async def test_an_unreadable_finished_game_or_rating_spoils_no_list(world):
    world.expects_tracebacks = True
    redis = await world.redis()
    server = await world.server(redis=redis)
    ada, bob = await world.client(server), await world.client(server)
    games = []
    for _ in range(2):
        sides = await matched(ada, bob, clock=LONG)
        await play(sides, X_WINS)
        games.append(sides[0].id)
    await redis.call("SET", key(games[0]), b"\xc1")
    await redis.call("HSET", f"{{noughts}}:player:{ada.player.id}", "rating:classic", b"\xc1")

    assert [game.game for game in (await ada.history()).games] == games[1:]
    assert len((await bob.leaderboard()).standings) == 2
    await play(await matched(ada, bob, clock=LONG), X_WINS)
    [rating] = (await ada.profile()).ratings
    assert rating.wins + rating.losses == 1
    assert (server.log.count("cannot be read"), "Traceback" in server.log) == (2, False)


async def test_a_game_keeps_fields_that_a_later_release_added(world):
    redis, one, two = await world.two_servers()
    sides = await friends(await world.client(one), await world.client(two))
    later = ["a tournament", {"notes": [1, 2]}]
    items = msgpack.unpackb(await redis.call("GET", key(sides[0].id)))
    await redis.call("SET", key(sides[0].id), msgpack.packb(items + later))

    await play(sides, X_WINS)
    rematch, _ = await asyncio.gather(*(side.rematch() for side in sides))
    assert msgpack.unpackb(await redis.call("GET", key(sides[0].id)))[len(items) :] == later
    assert len(msgpack.unpackb(await redis.call("GET", key(rematch.id)))) == len(items)


async def resigned(client):
    game = await client.create(engine="random")
    await game.resign()
    return game.id


async def listed(client):
    return [game.game for game in (await client.history()).games]


async def test_a_shorter_expiry_takes_only_the_games_that_end_under_it(world):
    redis = await world.redis()
    usual, brief = (
        await world.server(redis=redis),
        await world.server(redis=redis, finished_expiry=0.2),
    )
    ada = await world.client(usual)
    hasty = await world.client(brief, token=ada.token)
    kept = await resigned(ada)

    async def has_expired(game):
        return not await redis.call("EXISTS", key(game))

    async def is_pruned(game):
        """Old entries are looked at only on some endings, so end games until one is."""
        await resigned(hasty)
        return await redis.call("ZSCORE", f"{{noughts}}:history:{ada.player.id}", game) is None

    passing = await resigned(hasty)
    await eventually(lambda: has_expired(passing))
    await eventually(lambda: is_pruned(passing))
    last = await resigned(hasty)
    await eventually(lambda: has_expired(last))
    assert await listed(ada) == [kept]


async def test_history_keeps_its_order_when_the_clock_of_redis_goes_back(world):
    redis = await world.redis()
    server = await world.server(redis=redis)
    ada = await world.client(server)
    games = [await resigned(ada)]
    assert await server.stop() == 0
    # Redis's clock cannot be set, so make all that it stored say that it was an hour fast.
    hour = 3_600_000
    await redis.call("ZINCRBY", f"{{noughts}}:history:{ada.player.id}", hour * 1000, games[0])
    for field, shift in (("seen", hour), ("lost", hour), ("ended", hour * 1000)):
        await redis.call("HINCRBY", "{noughts}:realm", field, shift)

    await server.start()
    games += [await resigned(ada) for _ in range(3)]
    assert await listed(ada) == games[::-1]
