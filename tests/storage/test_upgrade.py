"""The first release's servers, taken from git history, are replaced one at a time."""

import asyncio
import random

import pytest

from loadtest.rig import Release
from noughts.sdk import TimeControl
from noughts.server.admin import orders
from noughts.server.errors import AdminError
from tests.support.operator import order
from tests.support.playing import X_WINS, friends, matched, play, raw_friends
from tests.support.waiting import eventually

LONG = TimeControl(initial=600)


async def test_no_game_ends_and_nothing_is_lost(world, tmp_path):
    first_release = Release.extract("7ed109d", tmp_path / "release").command()
    redis, *old = await world.two_servers(command=first_release)
    ada, bob = await world.client(*old), await world.client(*old[::-1])
    cat, dan = await world.client(*old), await world.client(*old[::-1])

    async def replace(server):
        assert await server.stop() == 0
        await world.server(redis=redis, port=server.port)

    async def stored_format():
        return await redis.call("HGET", "{noughts}:realm", "format")

    await play(await matched(ada, bob, clock=LONG), X_WINS)
    games = [await matched(ada, bob, clock=LONG), await friends(ada, bob), await friends(bob, ada)]
    computer = await ada.create("gomoku", engine="random")
    invite = (await ada.create("wild")).invite
    watched = await cat.watch(games[0][0].id)

    async def play_on(cells):
        for sides in games:
            await play(sides, cells)
        await computer.move(*random.choice(computer.state.legal))
        await computer.until(lambda state: state.turn == 0)

    await play_on(X_WINS[:2])
    await replace(old[0])
    # One server of each release, and each reads what the other writes.
    cat, dan = await world.client(old[0], token=cat.token), await world.client(old[1])
    await play_on(X_WINS[2:4])
    mixed = await friends(cat, dan, clock=LONG)
    await play(mixed, X_WINS[:3])
    seeks = [asyncio.create_task(client.seek("misere", clock=LONG)) for client in (cat, dan)]
    stayer, leaver = await world.raw(old[0]), await world.raw(old[1])
    offered = await raw_friends(stayer, leaver)
    await stayer.ok("resign", game=offered)
    await stayer.ok("rematch", game=offered)
    # The old server would drop the fields that these need.
    cup = {"name": "Cup", "format": "arena", "variant": "classic"}
    assert await stayer.code("create_tournament", **cup) == "unavailable"
    assert await stayer.code("create", variant="classic", player=leaver.id) == "unavailable"
    assert await stayer.code("create", variant="morris", opponent="self") == "unavailable"
    # It would also ignore a ban, and let a guest play without ending their expiry.
    assert await stayer.code("register", name="Ada", password="long enough") == "unavailable"
    with pytest.raises(AdminError, match="first release"):
        await order(old[0], orders.ban, "", about=leaver.id)
    assert await redis.call("TTL", f"{{noughts}}:player:{(await world.raw(old[0])).id}") == -1
    assert await stored_format() == b"1"
    assert await old[1].is_ready()

    await replace(old[1])
    await play_on(X_WINS[4:])
    await play(mixed, X_WINS[3:])
    assert {side.state.outcome.reason for sides in [*games, mixed] for side in sides} == {"rules"}
    assert (await watched.finished()).winner == 0
    assert len(computer.state.history) == 6
    assert (await bob.join(invite)).state.status == "playing"
    assert len({game.id for game in await asyncio.gather(*seeks)}) == 1
    [rating] = (await ada.profile()).ratings
    assert rating.wins + rating.losses == 2
    assert len((await ada.history()).games) == 4

    async def is_upgraded():
        return await stored_format() == b"2"

    await eventually(is_upgraded)
    await stayer.state(offered, offer_ended={"seat": 1, "reason": "left", "text": None})
    await stayer.ok("create_tournament", **cup)
    await stayer.ok("create", variant="morris", opponent="self")
