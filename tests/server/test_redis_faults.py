"""A Redis that dies, fills up, stalls, or loses pub/sub messages."""

import asyncio
import random

import psutil

from tests.support.playing import DRAW, X_WINS, raw_friends
from tests.support.waiting import eventually


async def not_ready(server):
    status, _, body = await server.http("/readyz")
    return status == 503 and body.decode()


async def test_down_full_or_stalled_it_is_unavailable_and_then_recovers(world):
    redis = await world.redis()
    server = await world.server(redis=redis, redis_timeout=1)
    x, o, watcher, seeker = [await world.raw(server) for _ in range(4)]
    game = await raw_friends(x, o)
    await watcher.ok("watch", game=game)
    await seeker.ok("seek", variants=["wild"])

    async def at_once(function):
        function()

    async def until_ok(client, command, **fields):
        async def is_ok():
            return await client.code(command, **fields) == "ok"

        await eventually(is_ok)

    faults = [
        (lambda: at_once(redis.kill), redis.start),
        (lambda: at_once(redis.freeze), lambda: at_once(redis.thaw)),
        (
            lambda: redis.call("CONFIG", "SET", "maxmemory", 1),
            lambda: redis.call("CONFIG", "SET", "maxmemory", 0),
        ),
    ]
    for seq, ((fail, mend), mover, (column, row)) in enumerate(
        zip(faults, (x, o, x), DRAW, strict=False), 1
    ):
        move = {"game": game, "seq": seq, "x": column, "y": row}
        await fail()
        assert await mover.code("move", **move) == "unavailable"
        assert "Redis is unavailable" in await eventually(lambda: not_ready(server))
        assert (await server.http("/healthz"))[0] == 200
        await mend()
        await eventually(server.is_ready)
        await until_ok(mover, "move", **move)
        for client in (x, o, watcher):
            assert len((await client.state(game, seq=seq + 1))["history"]) == seq

    await until_ok(x, "seek", variants=["wild"])
    assert (await seeker.expect("seek_ended"))["game"]


async def test_a_write_whose_reply_was_lost_is_still_told_to_everyone(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    server = await world.server(redis=proxy.address)
    x, o = await world.raw(server), await world.raw(server)
    game = await raw_friends(x, o)

    def lose_the_reply(wire, data):
        proxy.to_client = lambda wire, data: data
        wire.cut()
        return b""

    def on_the_write(wire, data):
        if game.encode() in data:
            proxy.to_server = lambda wire, data: data
            proxy.to_client = lambda other, data: (
                lose_the_reply(wire, data) if other is wire else data
            )
        return data

    proxy.to_server = on_the_write
    assert await x.code("move", game=game, seq=1, x=1, y=1) == "unavailable"
    assert (await o.state(game, seq=2))["history"] == [[1, 1, "X"]]
    assert await x.code("move", game=game, seq=1, x=1, y=1) == "ok"


async def test_watchers_end_on_the_stored_position_whatever_pub_sub_does(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    players, distant = await world.server(redis=redis), await world.server(redis=proxy.address)
    rng, held, rings = random.Random(3), [], []

    def scramble(wire, data):
        if not (wire.is_pubsub and data.endswith(b"ring\r\n")):
            return data
        rings.append(data)
        fate = rng.choice(["drop", "repeat", "hold"])
        held.extend([data] * (fate == "hold"))
        return data * 2 + (held.pop() if held else b"") if fate == "repeat" else b""

    async def watch_one(number):
        x, o = await world.raw(players), await world.raw(players)
        game, watchers = await raw_friends(x, o), []
        for seq, cell in enumerate(DRAW, 1):
            if seq == 1 or rng.random() < 0.3:
                watchers.append(await world.raw(distant))
                await watchers[-1].ok("watch", game=game)
            mover = (o, x)[seq % 2]
            await mover.state(game, seq=seq)
            await mover.play(game, *cell)
        for watcher in watchers:
            assert await watcher.state(game, status="over") == x.games[game]
            revs = [event["rev"] for event in watcher.all("game")]
            assert revs == sorted(revs)

    proxy.to_client = scramble
    await asyncio.gather(*map(watch_one, range(10)))
    proxy.to_client = lambda wire, data: b"" if b"ring\r\n" in data and wire.is_pubsub else data
    await watch_one(10)
    assert rings


async def test_a_swallowed_pub_sub_connection_is_noticed_and_replaced(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    deaf, other = await world.server(redis=proxy.address), await world.server(redis=redis)
    x, o = await world.raw(other), await world.raw(deaf)
    game = await raw_friends(x, o)

    proxy.to_client = lambda wire, data: b"" if wire.is_pubsub else data
    await x.play(game, *X_WINS[0])
    assert "pub/sub" in await eventually(lambda: not_ready(deaf))
    await o.state(game, seq=2)
    proxy.to_client = lambda wire, data: data
    await eventually(deaf.is_ready)


async def test_the_private_redis_is_started_again_if_it_dies(world, server):
    client = await world.client(server)
    game = await client.create("classic", "self")
    await game.move(0, 0)
    [redis] = [p for p in psutil.Process(server.pid).children() if "-server" in p.name()]
    assert redis.net_connections("inet") == []
    redis.kill()
    await game.move(1, 1)
    assert game.state.rows == ("X..", ".O.", "...")
