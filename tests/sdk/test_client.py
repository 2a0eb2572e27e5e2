"""The SDK's promises: it reconnects, resumes and resends."""

import asyncio
import subprocess
import sys
from contextlib import aclosing
from pathlib import Path

import pytest

from loadtest.rig import free_port
from noughts.sdk import ConnectionLost, Connectivity, Refused, connect, server_url
from tests.support.playing import X_WINS, friends, play
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]


def cut_next(proxy, *, delivered):
    """Cut the connection at the next command, after or before it gets through."""

    def on_send(wire, data):
        if len(data) < 20:  # A keepalive ping.
            return data
        proxy.to_server = lambda wire, data: data
        if delivered:
            proxy.to_client = lambda other, reply: (wire.cut() or b"") if other is wire else reply
            return data
        wire.cut()
        return b""

    proxy.to_server = on_send


@pytest.mark.parametrize(
    "address",
    ["host:81", " HTTP://Host:81/ ", "ws://host:81/ws", "http://host:81/join/ABCD?x#y"],
)
def test_a_server_is_named_by_any_of_its_links(address):
    assert server_url(address) == "ws://host:81/ws"


async def test_a_bad_or_silent_address_is_a_clear_error():
    for address, cause in (
        ("ftp://x", "not a server's address"),
        (f"127.0.0.1:{free_port()}", "running"),
    ):
        with pytest.raises(ConnectionLost, match=cause):
            async with connect(address):
                pass


async def test_the_manuals_example_plays_a_game(server):
    example = ROOT / "examples" / "play.py"
    assert example.read_text().partition("\n\n")[2] in (ROOT / "docs" / "sdk.md").read_text()
    ran = await asyncio.to_thread(
        subprocess.run,
        [sys.executable, example, server.url],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "reason='rules'" in ran.stdout, ran.stderr


@pytest.mark.parametrize("delivered", [True, False])
async def test_an_unacknowledged_move_is_played_once(world, server, delivered):
    proxy = await world.proxy(server)
    client = await world.client(proxy)
    game, events = await client.create("classic", "self"), client.events()
    cut_next(proxy, delivered=delivered)
    await game.move(1, 1)
    assert game.state.history == ((1, 1, "X"),)
    changes = []
    async for event in events:
        changes += [event.connected] if isinstance(event, Connectivity) else []
        if len(changes) == 2:
            break
    assert changes == [False, True]


async def test_a_create_is_never_sent_twice(world, server):
    proxy = await world.proxy(server)
    client = await world.client(proxy)
    cut_next(proxy, delivered=True)
    with pytest.raises(ConnectionLost, match="during create"):
        await client.create("classic", "self")
    await client.profile()
    assert len(client.games) == 1


async def test_a_result_and_a_rematch_missed_while_away_are_learned(world, server):
    proxy = await world.proxy(server)
    mine, theirs = await friends(await world.client(proxy), await world.client(server))
    watched = await (await world.client(proxy)).watch(mine.id)

    async def while_away(action):
        proxy.refusing = True
        proxy.cut()
        result = await action
        proxy.refusing = False
        return result

    await while_away(theirs.resign())
    assert (await mine.finished()).reason == (await watched.finished()).reason == "resigned"
    asking = asyncio.create_task(mine.rematch())
    await theirs.until(lambda state: state.rematch[0])
    following = await while_away(theirs.rematch())
    await play([await asking, following], X_WINS)


async def test_a_seek_and_the_lobby_are_resumed(world, server):
    proxy = await world.proxy(server)
    ada, bob = await world.client(proxy), await world.client(server)
    async with aclosing(ada.lobby()) as lobby:
        await anext(lobby)
        seeking = asyncio.create_task(ada.seek("wild"))
        await eventually(lambda: server.metric("noughts_seekers"))
        proxy.refusing = True
        proxy.cut()

        async def is_withdrawn():
            return not await server.metric("noughts_seekers")

        await eventually(is_withdrawn)
        proxy.refusing = False
        game = await bob.seek("wild")
        assert (await seeking).id == game.id
        while game.id not in [entry.game for entry in (await anext(lobby)).games]:
            pass


async def test_cancelling_a_seek_withdraws_it(world):
    redis = await world.redis()
    client = await world.client(await world.server(redis=redis))
    seeking = asyncio.create_task(client.seek())

    async def has_ticket(wanted):
        return (f"ticket:{client.player.id}" in await redis.keys()) is wanted

    await eventually(lambda: has_ticket(True))
    seeking.cancel()
    await eventually(lambda: has_ticket(False))


async def test_unseek_ends_a_seek_that_is_waiting(world, server):
    client = await world.client(server)
    seeking = asyncio.create_task(client.seek())
    await eventually(lambda: server.metric("noughts_seekers"))
    assert await client.unseek() is None
    with pytest.raises(Refused, match="withdrawn"):
        await seeking


async def test_it_leaves_a_server_that_is_cut_off_from_redis(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    cut_off, other = await world.server(redis=proxy.address), await world.server(redis=redis)
    game = await (await world.client(cut_off, other)).create("classic", "self")
    proxy.refusing = True
    proxy.cut()
    await game.move(1, 1)
    assert game.state.history == ((1, 1, "X"),)


async def test_a_turn_comes_again_if_a_failover_loses_its_move(world):
    redis = await world.redis()
    server = await world.server(redis=redis)
    mine, _ = await friends(await world.client(server), await world.client(server))
    key, turns = f"{{noughts}}:game:{mine.id}", mine.turns()
    await anext(turns)
    earlier = await redis.call("GET", key)
    await mine.move(0, 0)
    again = asyncio.ensure_future(anext(turns))
    await redis.call("SET", key, earlier)
    await redis.call("CLIENT", "KILL", "TYPE", "NORMAL")
    assert (await again).history == ()


async def test_waiters_learn_that_the_client_is_closed_or_no_longer_known(world):
    redis = await world.redis()
    proxy = await world.proxy(await world.server(redis=redis))
    async with connect(proxy.address) as client:
        waiting = asyncio.create_task((await client.create()).finished())
    with pytest.raises(ConnectionLost, match="closed"):
        await waiting

    game = await (await world.client(proxy)).create()
    await redis.call("DEL", *await redis.call("KEYS", "*:token:*"))
    proxy.cut()
    with pytest.raises(Refused, match="does not know that token"):
        await game.finished()


async def test_a_command_gives_up_when_patience_runs_out(world, server):
    client = await world.client(server, patience=3)
    server.kill()
    with pytest.raises(ConnectionLost, match="within 3 s"):
        await client.catalog()
