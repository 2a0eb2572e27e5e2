"""Past a limit: a quick, clear refusal that harms nobody else."""

import asyncio
import socket
from time import monotonic

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from noughts.protocol import JSON, MSGPACK
from tests.support.entrants import autoplay, create, event
from tests.support.playing import raw_friends
from tests.support.waiting import eventually

LIMITED = {"no_rate_limits": None}


async def refusal(client, command, **fields):
    reply = await client.ask(command, **fields)
    assert reply.get("code") == "rate_limited", reply
    return reply["message"]


async def test_a_message_may_be_4_kib_in_any_number_of_fragments(world, server):
    raw = await world.raw(server)
    padded = JSON.encode({"type": "ping", "id": 70, "padding": ""})
    padded = JSON.encode({"type": "ping", "id": 70, "padding": "x" * (4096 - len(padded))})
    await raw.socket.send([padded[:1], b"", padded[1:2000], padded[2000:]], text=True)
    await raw.expect(lambda message: message.get("id") == 70)

    for too_large in (padded + b" ", [padded, b" "]):
        raw = await world.raw(server)
        await raw.socket.send(too_large, text=True)
        assert await raw.closed() == 1009
        assert "4096" in raw.socket.close_reason


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=lambda codec: codec.name)
async def test_a_message_may_be_nested_8_deep(world, server, codec):
    raw = await world.raw(server, codec=codec)
    assert await raw.code("ping", extra=[{"a": [[[[[1]]]]]}]) == "ok"
    assert "8 deep" in (await raw.ask("ping", extra=[{"a": [[[[[[1]]]]]]}]))["message"]
    await raw.send_bytes((b"\x91" if codec.binary else b"[") * 4000)
    assert f"not valid {codec.name}" in (await raw.expect(lambda m: "id" not in m))["message"]


async def test_commands_past_the_rate_are_refused_and_a_flood_is_closed(world):
    server = await world.server(**LIMITED, command_rate=0.001)
    greedy, other = await world.raw(server), await world.raw(server)
    assert [await greedy.code("ping") for _ in range(99)] == ["ok"] * 99
    assert "bursts of 100" in await refusal(greedy, "ping")
    greedy.socket.transport.write(Frame(Opcode.PING, b"").serialize(mask=True) * 2000)
    assert await greedy.closed() == 1008
    assert await other.code("ping") == "ok"


async def test_a_long_pipeline_is_answered_in_order(world, server):
    raw = await world.raw(server)
    for number in range(1000, 2000):
        await raw.send("profile", id=number)
    await raw.expect(lambda message: message.get("id") == 1999)
    assert [reply["id"] for reply in raw.received[1:]] == list(range(1000, 2000))


async def test_connections_and_guests_are_counted_by_address(world):
    server = await world.server(**LIMITED, max_connections_per_address=3, guests_per_minute=2)
    first, _, third = [await world.raw(server, hello=number < 2) for number in range(3)]
    assert "2 new guests a minute" in await refusal(third, "hello")
    await third.hello(token=first.token)

    with pytest.raises(InvalidStatus) as turned_away:
        await world.raw(server, additional_headers={"X-Forwarded-For": "192.0.2.1"})
    assert turned_away.value.response.status_code == 429
    assert b"3 connections" in turned_away.value.response.body


async def test_one_address_cannot_fill_redis_with_games_or_tokens(world):
    server = await world.server(**LIMITED, games_per_minute=2)
    ada, bob = await world.raw(server), await world.raw(server)
    game = (await ada.ok("create", variant="classic", opponent="self"))["game"]
    await bob.ok("transfer")
    await ada.ok("resign", game=game)
    assert "2 new games a minute" in await refusal(ada, "rematch", game=game)


async def test_an_address_has_one_allowance_over_all_servers(world):
    limits = {"games_per_minute": 4, "guests_per_minute": 3, "max_connections_per_address": 4}
    redis, one, two = await world.two_servers(**LIMITED, **limits)
    ada, bob, _ = [await world.raw(server) for server in (one, two, one)]
    for raw in (ada, bob, ada, ada):
        await raw.ok(
            "seek",
            variants=["classic"],
            computer=False,
            clock={"initial": 60 if raw is ada else 90},
        )

    async def are_counted():
        counts = [key for key in await redis.keys() if key.startswith("quota:")]
        return [await redis.call("GET", f"{{noughts}}:{key}") for key in counts] == [b"4", b"3"]

    await eventually(are_counted)
    await bob.ok("profile")  # Any call to Redis brings its server the news.
    assert "4 new games a minute" in await refusal(bob, "seek", variants=["wild"])
    fourth = await world.raw(two, hello=False)
    assert "3 new guests a minute" in await refusal(fourth, "hello")

    async def is_turned_away():
        try:
            await (await world.raw(one, hello=False)).socket.close()
        except InvalidStatus as turned_away:
            return turned_away.response.status_code == 429

    await eventually(is_turned_away)


async def test_a_tournament_makes_no_more_games_than_its_entrants_address_is_allowed(world):
    redis = await world.redis()
    limits = {"games_per_minute": 4, "trusted_proxies": "127.0.0.1", "command_burst": 1000}
    server = await world.server(redis=redis, **LIMITED | limits)
    ada, bob = await world.raw(server), await world.raw(server)
    other = await world.raw(server, additional_headers={"X-Forwarded-For": "192.0.2.1"})
    cup = await create(other, "arena")
    for each in (ada, bob):
        await each.ok("join_tournament", tournament=cup)
    autoplay(world, ada, bob)
    started = monotonic()
    await other.ok("start_tournament", tournament=cup)
    await event(other, "tournament", games=4)

    async def steps():
        return int(await redis.call("HGET", f"{{noughts}}:tournament:{cup}", "lease"))

    async def has_tried_again():
        return await steps() >= before + 3

    before = await steps()
    await eventually(has_tried_again)
    assert len(ada.games) <= 4 + (monotonic() - started) // 15
    await other.ok("join_tournament", tournament=cup)
    await ada.ok("pause_tournament", tournament=cup)
    await other.expect("game")


async def test_forwarded_addresses_count_only_from_a_trusted_proxy(world):
    server = await world.server(**LIMITED, trusted_proxies="127.0.0.0/8", guests_per_minute=1)

    async def hello_from(hops):
        raw = await world.raw(server, hello=False, additional_headers={"X-Forwarded-For": hops})
        return await raw.code("hello")

    assert await hello_from("192.0.2.1") == await hello_from("192.0.2.2, 127.0.0.2") == "ok"
    assert await hello_from("198.51.100.9, 192.0.2.1") == "rate_limited"
    assert await hello_from("2001:db8::1") == await hello_from("not an address") == "ok"
    assert await hello_from("2001:db8::2") == "rate_limited"


async def test_guessing_is_limited_and_locks_out_no_token_that_is_right(world):
    server = await world.server(**LIMITED, guesses_per_minute=3)
    host, guesser = await world.raw(server), await world.raw(server)
    for _ in range(5):
        await raw_friends(host, guesser)
    assert [await guesser.code("join", invite="0") for _ in range(3)] == ["not_found"] * 3
    assert "3 wrong invites" in await refusal(guesser, "join", invite="0")
    await refusal(guesser, "hello", code="0")
    assert [await guesser.code("hello", token="0") for _ in range(3)] == ["bad_token"] * 3
    await refusal(guesser, "hello", token="0")
    await world.raw(server, token=host.token)


async def test_unfinished_and_watched_games_are_limited(world):
    server = await world.server(**LIMITED, command_burst=1000)
    ada, bob, watcher = [await world.raw(server) for _ in range(3)]
    new = {"variant": "classic", "opponent": "friend"}
    created = [await client.ok("create", **new) for client in (ada, bob) for _ in range(20)]
    assert "20 unfinished games" in await refusal(ada, "create", **new)
    await refusal(ada, "join", invite=created[-1]["invite"])

    for game in created[:32]:
        await watcher.ok("watch", game=game["game"])
    assert "32 games" in await refusal(watcher, "watch", game=created[32]["game"])
    await ada.ok("abort", game=created[0]["game"])
    await watcher.ok("watch", game=created[32]["game"])
    await ada.ok("join", invite=created[-1]["invite"])


async def test_connections_that_never_speak_are_dropped(world):
    server = await world.server(hello_time=0.5)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /ws HTTP/1.1\r\n")
    mute = await world.raw(server, hello=False)
    assert (await mute.closed(), mute.socket.close_reason) == (1008, "say hello within 0.5 s")
    assert await reader.read() == b""
    writer.close()


async def test_keepalive_drops_a_dead_peer_and_keeps_an_idle_one(world):
    server = await world.server(keepalive_time=2)
    proxy = await world.proxy(server)
    idle = await world.raw(server)
    await world.raw(proxy)
    proxy.wires[0].stalled = True
    await eventually(lambda: server.metric("noughts_drops_total", cause="silent"), every=0.2)
    assert await idle.code("ping") == "ok"


async def test_the_closing_handshake_is_answered(world, server):
    raw = await world.raw(server)
    await (await raw.socket.ping(b"hi"))
    await raw.socket.close(4321, "bye")
    assert raw.socket.close_code == 4321


async def test_watchers_who_never_read_are_dropped_and_players_notice_nothing(world, server):
    player = await world.raw(server)
    game = (await player.ok("create", variant="gomoku", opponent="engine", engine="random"))["game"]
    for _ in range(50):
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        watcher = await world.raw(server, sock=narrow)
        await watcher.ok("watch", game=game)
        watcher.socket.transport.pause_reading()

    for _ in range(100):
        for _ in range(20):
            seq, start = player.games[game]["seq"], len(player.received)
            await player.play(game, 7, 7)
            await player.expect(lambda message, seq=seq: message.get("seq") == seq + 2, start)
            await player.ok("undo", game=game, seq=seq + 2)
        if await server.metric("noughts_drops_total", cause="unread") == 50:
            break
    assert await server.metric("noughts_drops_total", cause="unread") == 50
    await player.expect(lambda message: message["type"] == "watchers" and message["count"] == 0)


async def test_browsers_of_other_origins_are_turned_away(world):
    server = await world.server(origins="https://games.example/, https://other.example")
    for allowed in (None, server.url, "https://GAMES.example"):
        await world.raw(server, origin=allowed)
    for refused in ("https://games.example.evil.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await world.raw(server, origin=refused)
    with pytest.raises(InvalidStatus, match="400"):
        await world.raw(server, subprotocols=["noughts.v2.json"])
