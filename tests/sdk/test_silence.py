"""A link that goes silent without closing, and what is known after any break."""

import asyncio
import time

from noughts.sdk import Connectivity, TimeControl, _heartbeat
from tests.support.playing import friends
from tests.support.waiting import eventually

LONG = TimeControl(initial=600)


async def next_change(feed):
    async for event in feed:
        if isinstance(event, Connectivity):
            return event.connected
    raise AssertionError("a feed ends only by raising")


async def test_silence_is_noticed_in_a_timed_game_while_other_links_send_nothing(world, shared):
    proxy, idle_proxy = await world.proxy(shared), await world.proxy(shared)
    client, other = await world.client(proxy), await world.client(shared)
    mine, theirs = await friends(client, other, clock=LONG)
    idle = await world.client(idle_proxy)
    await idle.watch(mine.id)
    await idle.create(opponent="self")
    began, feed, pings = time.monotonic(), client.events(), []
    idle_proxy.to_server = lambda wire, data: pings.append(time.monotonic() - began) or data

    proxy.wires[0].stalled = True
    moving = asyncio.create_task(mine.move(1, 1))
    assert await next_change(feed) is False
    assert time.monotonic() - began < 9, "5 s, with room for a busy machine; idle links take 20"
    assert await next_change(feed) is True
    await moving
    assert [seconds for seconds in pings if seconds < 7] == []
    await theirs.resign()


async def test_a_program_that_blocks_its_loop_keeps_its_link(world, shared, monkeypatch):
    monkeypatch.setattr(_heartbeat, "_ON_THE_CLOCK", (0.05, 2))
    proxy = await world.proxy(shared)
    client = await world.client(proxy)
    mine, _ = await friends(client, await world.client(shared), clock=LONG)
    [wire], blocked = proxy.wires, asyncio.Event()

    def block_at_a_ping(wire, data):
        if not blocked.is_set():
            time.sleep(2.2)
            blocked.set()
        return data

    proxy.to_server = block_at_a_ping
    await blocked.wait()
    await mine.resign()
    assert proxy.wires == [wire]


async def test_after_a_break_no_lost_game_is_listed_and_its_result_is_kept(world, shared):
    proxy = await world.proxy(shared)
    client = await world.client(proxy)
    mine, theirs = await friends(client, await world.client(shared), clock=LONG)
    feed, proxy.refusing = client.events(), True
    proxy.cut()
    await theirs.until(lambda state: state.seats[0].away)
    await theirs.resign()
    proxy.refusing = False
    assert [await next_change(feed), await next_change(feed)] == [False, True]
    assert (client.games, [game.game for game in client.missed]) == ([], [mine.id])
    await mine.finished()

    offer = asyncio.create_task(theirs.rematch())
    await eventually(lambda: client.offers == [mine])
    proxy.refusing = True
    proxy.cut()
    offer.cancel()
    await theirs.until(lambda state: state.offer_ended)
    proxy.refusing = False
    await eventually(lambda: mine.state.offer_ended)
    assert client.offers == []
