"""A step that has been overtaken writes nothing. The store is used directly, on a real Redis."""

import asyncio

import pytest
from msgspec.structs import replace

from noughts.server.bus import Bus
from noughts.server.settings import Settings
from noughts.server.store.address import Address
from noughts.server.store.batcher import Batcher
from noughts.server.store.clock import RealmClock
from noughts.server.store.games import write_of
from noughts.server.store.membership import Membership
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record, pack, pack_entry
from noughts.server.store.tournaments import TournamentStore
from noughts.server.tournament import entries
from tests.support.games import new
from tests.support.tournaments import Contest
from tests.support.waiting import PATIENCE


@pytest.fixture
async def parts(world):
    redis, settings, bus = await world.redis(), Settings(redis_timeout=PATIENCE), Bus()
    batcher = Batcher(settings, RealmClock(), bus)
    membership = Membership(settings, Address(redis.url, PATIENCE), batcher, bus)
    await membership.open()
    world.stack.callback(asyncio.create_task(membership.run()).cancel)
    return redis, batcher, TournamentStore(batcher, Reader(batcher, bus), settings)


async def test_only_the_latest_step_pairs_and_never_someone_who_has_just_paused(parts):
    redis, batcher, store = parts
    contest = Contest("swiss", "xo", start=False)
    tournament = contest.state
    for player in ("x", "o", tournament.terms.organiser.id):
        await redis.call("HSET", f"{{noughts}}:player:{player}", "name", player)
    await store.create(tournament, contest.log, "127.0.0.1")

    async def take():
        await redis.call("ZADD", "{noughts}:steps", 0, "id")  # As when a lease runs out.
        [lease], _ = await store.take_steps()
        return lease

    async def seat(name, lease):
        game, began = replace(new(), id=name), entries.Began(0, name, ("x", "o"))
        updates = {"seating": ("id", lease.number, began.players, pack_entry(began))}
        write = write_of(None, Record(game, pack(game), ()), updates)
        return await batcher.call("save", write) == [True]

    stalled, latest = await take(), await take()
    assert (await store.take_steps())[0] == []
    round = entries.Round(0, (("x", "o"),), None)
    for lease in (stalled, latest):
        await store.append(tournament, [round], lease)
    assert [await seat("stale", stalled), await seat("kept", latest)] == [False, True]

    paused = entries.Stopped(0, "o", "paused")
    await store.append(tournament, [paused])
    assert not await seat("unwanted", latest)
    last, ended = await take(), entries.Ended(0, "organiser", 0)
    await store.append(tournament, [ended])
    assert not await seat("late", last)
    assert await store.read("id", 3) == [round, entries.Began(0, "kept", ("x", "o")), paused, ended]
    assert [key for key in await redis.keys() if key.startswith("game:")] == ["game:kept"]
