"""A node's membership, on a real Redis."""

import asyncio

from noughts.server.bus import Bus
from noughts.server.settings import Settings
from noughts.server.store.address import Address
from noughts.server.store.batcher import Batcher
from noughts.server.store.clock import RealmClock
from noughts.server.store.membership import Membership
from tests.support.waiting import PATIENCE


async def test_a_node_that_has_left_does_not_join_again_when_a_late_call_is_refused(world):
    redis, settings, bus = await world.redis(), Settings(redis_timeout=PATIENCE), Bus()
    batcher = Batcher(settings, RealmClock(), bus)
    membership = Membership(settings, Address(redis.url, PATIENCE), batcher, bus)
    await membership.open()
    running = asyncio.create_task(membership.run())
    await membership.leave()
    batcher.fetch_mail()
    await asyncio.wait_for(running, PATIENCE)
    assert "nodes" not in await redis.keys()
