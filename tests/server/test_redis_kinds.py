"""The same server on a Redis with a password and TLS, on Sentinel, and on a cluster."""

import asyncio
import subprocess

import pytest

from loadtest.rig import free_port
from noughts.sdk import TimeControl
from noughts.server.errors import StartError
from noughts.server.store.address import Address
from tests.support.playing import X_WINS, matched, play
from tests.support.waiting import eventually


async def rated_game(world, one, two, midway=None):
    """A matchmade, watched, rated game across two servers."""
    ada, bob, eve = [await world.client(server) for server in (one, two, two)]
    sides = await matched(ada, bob, clock=TimeControl(initial=600))
    watched = await eve.watch(sides[0].id)
    await play(sides, X_WINS[:3])
    if midway:
        await midway()
    await play(sides, X_WINS[3:])
    assert (await watched.finished()).winner == 0
    assert [row.rating for row in (await eve.leaderboard()).standings] == [1662, 1338]


async def replica_of(world, primary):
    replica = await world.redis(f"replicaof 127.0.0.1 {primary.port}")

    async def is_in_step():
        return (await replica.call("INFO", "replication"))["master_link_status"] == "up"

    await eventually(is_in_step)
    return replica


async def test_a_password_and_tls(world, tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    await world.redis(
        'requirepass "p@ss/w#rd"',
        f"tls-port {port}",
        f"tls-cert-file {certificate}",
        f"tls-key-file {key}",
        "tls-auth-clients no",
    )
    url = f"rediss://:p@ss/w#rd@127.0.0.1:{port}/2?ssl_ca_certs={certificate}"
    server = await world.server("--redis", url, log_level="debug")
    await rated_game(world, server, server)
    assert "w#rd" not in server.log


async def test_a_sentinel_failover_loses_nothing_when_a_replica_is_waited_for(world):
    primary = await world.redis("repl-diskless-sync-delay 0")
    replicas = [await replica_of(world, primary) for _ in range(2)]
    for replica in replicas:
        await replica.call("CONFIG", "SET", "repl-diskless-sync-delay", 0)
    sentinel = await world.redis(
        f"sentinel monitor games 127.0.0.1 {primary.port} 1",
        "sentinel down-after-milliseconds games 2000",
        sentinel=True,
    )
    url = f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/games"
    servers = [await world.server(redis=url, redis_replicas=1) for _ in range(2)]

    async def fail_over():
        primary.kill()

    await rated_game(world, *servers, midway=fail_over)


async def test_nobody_is_told_of_a_write_that_no_replica_has(world):
    primary = await world.redis("repl-diskless-sync-delay 0")
    replica = await replica_of(world, primary)
    server = await world.server(redis=primary, redis_replicas=1, redis_timeout=4)
    raw = await world.raw(server)
    game = (await raw.ok("create", variant="classic", opponent="self", clock={"initial": 600}))[
        "game"
    ]
    replica.freeze()
    assert await raw.code("move", game=game, seq=0, x=0, y=0) == "unavailable"
    assert raw.games[game]["seq"] == 0

    async def has_tried_to_rejoin():
        return await primary.call("ZCARD", "{noughts}:nodes") == 2

    stopped = await primary.call("HGET", "{noughts}:realm", "seen")
    await eventually(has_tried_to_rejoin)
    assert await primary.call("HGET", "{noughts}:realm", "seen") == stopped, "clocks stand still"
    replica.thaw()
    await raw.state(game, seq=1)


async def test_two_realms_on_a_three_shard_cluster(world):
    buses = [free_port() for _ in range(3)]
    shards = [await world.redis("cluster-enabled yes", f"cluster-port {bus}") for bus in buses]
    for number, shard in enumerate(shards):
        slots = 16384 * number // 3, 16384 * (number + 1) // 3 - 1
        await shard.call("CLUSTER", "ADDSLOTSRANGE", *slots)
        await shard.call("CLUSTER", "MEET", "127.0.0.1", shards[0].port, buses[0])

    async def is_formed():
        return all([b"cluster_state:ok" in await shard.call("CLUSTER", "INFO") for shard in shards])

    await eventually(is_formed)
    url = "redis+cluster://" + ",".join(f"127.0.0.1:{shard.port}" for shard in shards)
    homes = set()
    for realm in ("north", "south"):
        servers = await asyncio.gather(*(world.server(redis=url, realm=realm) for _ in range(2)))
        await rated_game(world, *servers)
        [home] = [shard for shard in shards if await shard.keys(realm)]
        homes.add(home)
    assert len(homes) == 2


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        (" localhost:6380 ", "redis://localhost:6380"),
        ("REDIS://user:secret@[::1]:6379/3", "redis://[::1]:6379/3"),
        ("redis://:se/cr?et@db?password=secret", "redis://db"),
        ("redis://secret@db", "redis://db"),
        ("redis://db:1?password=se@cret", "redis://db:1"),
        ("unix://:secret@/run/redis.sock", "unix:///run/redis.sock"),
        (
            "rediss+sentinel://:secret@a,b:1/games/2?sentinel_password=secret",
            "rediss+sentinel://a,b:1/games/2",
        ),
    ],
)
def test_a_url_is_shown_without_its_secrets(url, shown):
    assert str(Address(url, 1)) == shown


@pytest.mark.parametrize(
    "url",
    [
        "http://db",
        "redis://:secret",
        "redis://db/secret",
        "redis+sentinel://db",
        "redis://db?secret=1",
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(StartError, match="cannot be read") as refusal:
        Address(url, 1)
    assert "secret" not in str(refusal.value)
