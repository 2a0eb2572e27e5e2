"""What the log says when Redis or the machine runs short, and that it says it once."""

import asyncio
import configparser
import re
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from noughts.server.admin import orders
from noughts.server.admin.backup import back_up
from noughts.server.admin.export import export_to_file
from noughts.server.admin.export_filters import Filters
from noughts.server.admin.restore import restore
from noughts.server.errors import StartError
from noughts.server.settings import Settings
from noughts.server.store.address import FAILURES, Address, ask
from noughts.server.store.checks import check_redis
from noughts.server.store.failures import explain
from tests.support.operator import admin, order
from tests.support.playing import X_WINS, matched, play
from tests.support.waiting import PATIENCE, eventually

ROOT = Path(__file__).parents[2]


async def count(redis, section, name, field):
    return (await redis.call("INFO", section)).get(name, {}).get(field, 0)


async def test_workers_and_an_operator_work_as_the_manuals_user(world, tmp_path):
    redis = await world.redis("maxmemory-policy volatile-lru")
    await redis.call(*re.search("^ACL .*", (ROOT / "docs/redis.md").read_text(), re.M)[0].split())
    url = f"redis://noughts:PASSWORD@127.0.0.1:{redis.port}/1"
    server = await world.server("--workers", "2", redis=url)
    ada, bob = await world.client(server), await world.client(server)
    await play(await matched(ada, bob), X_WINS)
    assert len((await ada.leaderboard()).standings) == 2
    await eventually(server.is_ready)
    assert server.log.count(" WARNING ") == server.log.count("volatile-lru") == 1

    settings, backup = Settings(redis=url, redis_timeout=PATIENCE), tmp_path / "backup"
    await back_up(settings, backup, print)
    status, found, _ = await admin(server, "find", ada.player.name, "--json")
    assert status == 0 and ada.player.id in str(found)
    await order(server, orders.erase, about=ada.player.id)
    await restore(settings, backup, True, print)
    assert await export_to_file(settings, Filters(), tmp_path / "games.jsonl", print) == 1
    await eventually(lambda: "Redis is back" in server.log)
    assert "vanished" not in server.log
    denied = {entry["object"] for entry in await redis.call("ACL LOG", 100)}
    assert denied <= {"config|get", "client|setinfo"}


async def test_a_full_redis_is_joined_again_only_when_it_has_room(world):
    redis = await world.redis()
    server = await world.server(redis=redis)
    used = (await redis.call("INFO", "memory"))["used_memory"]
    await redis.call("CONFIG", "SET", "maxmemory", 1)
    await eventually(lambda: "Lost Redis: it is full. Raise its maxmemory" in server.log)

    # Enough for a join, but not for much more.
    await redis.call("CONFIG", "SET", "maxmemory", used + 300_000)
    before = await count(redis, "errorstats", "errorstat_OOM", "count")

    async def has_tried_twice():
        return await count(redis, "errorstats", "errorstat_OOM", "count") >= before + 2

    await eventually(has_tried_twice, every=0.1)
    assert not await server.is_ready()
    await redis.call("CONFIG", "SET", "maxmemory", 0)
    await eventually(lambda: "Redis is back" in server.log)
    assert server.log.count("it is full") == server.log.count("Redis is back") == 1
    assert await server.metric("noughts_redis_failures_total") == 1
    assert "vanished" not in server.log

    await redis.call("FLUSHALL")
    await eventually(lambda: "The realm noughts has vanished from Redis" in server.log)
    await eventually(server.is_ready)
    assert server.log.count("vanished") == 1


async def test_rights_that_are_taken_away_are_logged_once_and_cause_no_storm(world):
    world.expects_tracebacks = True
    redis = await world.redis()
    server = await world.server(redis=redis)
    await redis.call("ACL", "SETUSER", "default", "-zadd")
    await redis.call("DEL", "{noughts}:nodes")
    await redis.call("CONFIG", "RESETSTAT")

    async def has_been_refused_often():
        return await count(redis, "commandstats", "cmdstat_zadd", "rejected_calls") >= 4

    await eventually(has_been_refused_often, every=0.1)
    assert not await server.is_ready()
    assert server.log.count("Lost Redis") == server.log.count("failed in Redis: enter") == 1
    await redis.call("ACL", "SETUSER", "default", "+zadd")
    await eventually(server.is_ready)
    assert await server.metric("noughts_redis_failures_total") == 1


async def test_a_redis_that_cannot_save_is_said_to_have_a_full_disk(world):
    redis = await world.redis("appendonly no", "save 3600 1")
    (redis.folder / "dump.rdb" / "in the way").mkdir(parents=True)
    await redis.call("BGSAVE")

    async def refusal():
        try:
            await redis.call("SET", "a", 1)
        except FAILURES as error:
            return explain(error)

    assert "cannot write to its disk, which may be full" in await eventually(refusal)


async def test_a_sentinel_that_names_a_replica_is_passed_over(world):
    primary = await world.redis()
    replica = await world.redis(f"replicaof 127.0.0.1 {primary.port}")
    wrong, right = [
        await world.redis(f"sentinel monitor games 127.0.0.1 {named.port} 2", sentinel=True)
        for named in (replica, primary)
    ]
    await primary.call("ACL", "SETUSER", "default", "-role", "-info")
    hosts = f"127.0.0.1:{wrong.port},127.0.0.1:{right.port}"
    address = Address(f"redis+sentinel://{hosts}/games", PATIENCE)
    connection = await address.connect("key")
    assert await ask(connection, "SET", "key", 1) == b"OK"
    assert not await address.has_moved(connection)
    await connection.disconnect()

    for url, cause in (
        (f"redis+sentinel://127.0.0.1:{wrong.port}/games", "which is a replica"),
        (right.url, "If it is a Sentinel, give redis"),
    ):
        with pytest.raises(StartError, match=cause):
            await check_redis(Address(url, PATIENCE), Settings())


@pytest.mark.skipif(sys.platform != "linux", reason="It sets another process's limits")
async def test_no_room_on_the_disk_and_no_file_descriptors(world):
    world.expects_tracebacks = True
    server = await world.server()
    game = await (await world.client(server)).create("classic", "self")

    # A limit on the size of a file fails a write as a full disk does, and needs no mount.
    sizes = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    [redis] = [p for p in psutil.Process(server.pid).children() if "-server" in p.name()]
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (100_000, sizes[1]))
    resource.prlimit(redis.pid, resource.RLIMIT_CORE, (0, 0))
    resource.prlimit(redis.pid, resource.RLIMIT_FSIZE, (0, 0))
    await eventually(lambda: "Make room on its disk" in server.log)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, sizes)
    await game.move(0, 0)

    limit = psutil.Process(server.pid).num_fds() + 20
    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (limit, limit))
    with ExitStack() as crowd:
        for _ in range(limit):
            crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        await eventually(lambda: f"this process may have {limit}" in server.log)
        await game.move(1, 1)
        await asyncio.sleep(1.1)  # Two more looks, which must add no line.
    for line in ("Make room", "private Redis stopped", "Lost Redis", "No file descriptors"):
        assert server.log.count(line) == 1, line
    assert "Traceback" not in server.log


@pytest.mark.parametrize("most", [256, 777])
def test_the_file_limit_is_raised_to_the_most_that_the_kernel_accepts(most):
    """As on macOS, the hard limit is reported as unlimited, and the kernel refuses above `most`."""
    program = f"""
import resource
from resource import RLIM_INFINITY, RLIMIT_NOFILE, getrlimit, setrlimit
from noughts.server.process.file_limit import raise_file_limit

setrlimit(RLIMIT_NOFILE, (256, {most}))
resource.getrlimit = lambda which: (getrlimit(which)[0], RLIM_INFINITY)
resource.setrlimit = lambda which, limits: setrlimit(which, (limits[0], {most}))
raise_file_limit()
print(getrlimit(RLIMIT_NOFILE)[0])
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) == most


def test_systemd_never_gives_up_on_the_server():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(ROOT / "deploy/noughts.service")
    assert (unit["Service"]["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == ("always", "0")
