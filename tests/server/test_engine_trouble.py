"""An engine loses only by its own fault."""

import asyncio
import resource
import sys

import msgpack
import psutil
import pytest

from tests.support.gated import Gated
from tests.support.waiting import eventually

LIMIT = 1
"""The engine's seconds. A stall lasts for longer than that and all the grace after it."""
STALL = 2.5


@pytest.fixture
def gated(tmp_path):
    return Gated(tmp_path)


async def begin(raw):
    created = await raw.ok("create", variant="classic", opponent="engine", engine="gated", seat=1)
    return created["game"]


@pytest.mark.parametrize("stalled", ["server", "worker", "both"])
async def test_a_stall_is_not_counted_against_the_engine(world, gated, stalled):
    server = await world.server(*gated.flags, engine_time=LIMIT)
    ada = await world.raw(server)
    game = await begin(ada)
    worker, own = await gated.thinking(1), psutil.Process(server.pid)
    processes = {"server": [own], "worker": [worker], "both": [worker, own]}[stalled]
    for process in processes:
        process.suspend()
    gated.open()
    await asyncio.sleep(STALL)
    for process in processes:
        process.resume()
    assert (await ada.state(game, seq=1))["rows"] == ["X..", "...", "..."]
    assert len(gated.boards) == 1


async def test_a_worker_that_is_killed_from_outside_is_replaced(world, gated):
    world.expects_tracebacks = True
    server = await world.server(*gated.flags)
    ada = await world.raw(server)
    game = await begin(ada)
    (await gated.thinking(1)).kill()
    await gated.thinking(2)
    gated.open()
    assert (await ada.state(game, seq=1))["status"] == "playing"
    assert await server.metric("noughts_engine_retries_total") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux sets another process's limits.")
@pytest.mark.parametrize("mended", [True, False])
async def test_with_no_file_descriptors_a_turn_is_tried_again_and_at_worst_aborted(
    world, gated, mended
):
    world.expects_tracebacks = True
    server = await world.server(*gated.flags)
    ada, own = await world.raw(server), psutil.Process(server.pid)
    usual = own.rlimit(resource.RLIMIT_NOFILE)
    own.rlimit(resource.RLIMIT_NOFILE, (own.num_fds(), usual[1]))
    gated.open()
    game = await begin(ada)
    await eventually(lambda: server.log.count("could not be started") > 1)
    if mended:
        own.rlimit(resource.RLIMIT_NOFILE, usual)
    outcome = (await ada.state(game, seq=1))["outcome"]
    aborted = {"winner": None, "lines": [], "reason": "aborted", "draw": None}
    assert outcome == (None if mended else aborted)
    assert (await ada.ok("scoreboard", variant="classic", engine="gated"))["played"] == 0


async def test_a_rated_game_waits_for_its_engine_for_as_long_as_a_server_has_it(world, gated):
    redis = await world.redis()
    settings = {"redis": redis, "quiet_time": 0.3, "computer_wait": 0, "engine_time": 600}
    server = await world.server(*gated.flags, **settings)
    ada = await world.raw(server)
    for engine in (await ada.ok("catalog"))["engines"][:-1]:
        far = msgpack.packb([3000.0, 50.0, 0.06, 9, 0, 0, 0])
        await redis.call(
            "HSET", f"{{noughts}}:player:engine:{engine['name']}", "rating:classic", far
        )
    await ada.ok("seek", variants=["classic"], computer=True, clock={"initial": 600})
    game = (await ada.expect("seek_ended"))["game"]
    if (await ada.state(game))["seats"][0]["id"] == ada.id:
        await ada.play(game, 1, 1)
    await gated.thinking(1)

    async def due():
        return float(await redis.call("ZSCORE", "{noughts}:due", game))

    first = await due()

    async def has_been_put_off_again():
        return await due() > first + 5000

    await eventually(has_been_put_off_again)
    assert ada.games[game]["status"] == "playing"

    bare = await world.raw(await world.server(**settings), token=ada.token)
    await server.stop()
    assert (await bare.state(game, status="over"))["outcome"]["reason"] == "aborted"
