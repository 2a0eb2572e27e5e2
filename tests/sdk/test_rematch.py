"""`Game.rematch` ends with the offer, says why, and outlasts a break."""

import asyncio

import pytest

from noughts.sdk import Refused, connect
from tests.support.playing import friends


async def test_it_says_why_an_offer_ended_and_cancelling_withdraws_it(world, shared):
    async with connect(shared.url) as leaver:
        mine, theirs = await friends(await world.client(shared), leaver)
        await mine.resign()
        offer = asyncio.create_task(mine.rematch())
        await theirs.until(lambda state: state.rematch[0])
        offer.cancel()
        ended = (await theirs.until(lambda state: state.offer_ended)).offer_ended
        assert (ended.seat, ended.reason) == (0, "withdrawn")

        offer = asyncio.create_task(mine.rematch())
        await theirs.until(lambda state: state.rematch[0])
    with pytest.raises(Refused, match="Your opponent has left"):
        await offer
    assert mine.state.offer_ended.seat == 1


async def test_an_offer_is_made_again_after_its_maker_was_cut_off(world, shared):
    proxy = await world.proxy(shared)
    mine, theirs = await friends(await world.client(proxy), await world.client(shared))
    await mine.resign()
    offer = asyncio.create_task(mine.rematch())
    await theirs.until(lambda state: state.rematch[0])
    proxy.refusing = True
    proxy.cut()
    await theirs.until(lambda state: state.offer_ended)
    proxy.refusing = False
    await theirs.until(lambda state: state.rematch[0])
    assert (await theirs.rematch()).id == (await offer).id


async def test_a_rematch_that_both_want_outlasts_a_restart_though_one_is_slow(world, server):
    proxy = await world.proxy(server)
    slow, quick = await friends(await world.client(proxy), await world.client(server))
    await slow.resign()
    first = asyncio.create_task(slow.rematch())
    await quick.until(lambda state: state.rematch[0])
    proxy.refusing = True
    await server.stop()
    second = asyncio.create_task(quick.rematch())
    await server.start()
    await quick.until(lambda state: state.rematch[1] and state.seats[0].away)
    proxy.refusing = False
    assert (await first).id == (await second).id
