"""The deployment files, as far as they can be run without a container engine."""

import asyncio
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from noughts.server.process.private_redis import socket_path
from noughts.server.process.redis_program import find_redis
from noughts.server.settings import Settings
from tests.deploy.nginx import DEPLOY, nginx_before
from tests.support.fetching import fetch
from tests.support.playing import X_WINS, friends, matched, play
from tests.support.waiting import eventually


async def test_a_game_through_nginx_survives_the_death_of_a_server(world, tmp_path):
    _, *servers = await world.two_servers(trusted_proxies="127.0.0.1")
    nginx = await nginx_before(world, tmp_path / "nginx", servers)
    sides = await friends(await world.client(nginx), await world.client(nginx))
    await play(sides, X_WINS[:2])
    for server, cells in zip(servers, (X_WINS[2:3], X_WINS[3:]), strict=True):
        server.kill()
        await play(sides, cells)
        await server.start()
    assert sides[1].state.outcome.winner == 0

    await world.raw(nginx, origin=f"http://127.0.0.1:{nginx.port}")
    with pytest.raises(InvalidStatus, match="403"):
        await world.raw(nginx, origin="http://elsewhere.example")


async def test_nginx_uses_a_server_that_is_back_while_all_count_as_failed(world, tmp_path):
    _, *servers = await world.two_servers(trusted_proxies="127.0.0.1")
    # One worker, which remembers a failure for the whole test.
    changes = [
        ("worker_processes auto", "worker_processes 1"),
        ("fail_timeout=2s", "fail_timeout=1h"),
    ]
    nginx = await nginx_before(world, tmp_path / "nginx", servers, changes)
    for server in servers:
        server.kill()
    with pytest.raises(InvalidStatus, match="502"):
        await world.raw(nginx)
    for path in ("/join/s3cret", "/games/noughts/tournament/s3cret"):
        assert (await fetch(nginx, path)).status == 502
    assert "connect() failed" in nginx.log
    assert "s3cret" not in nginx.log

    for server in servers:
        await server.start()
        raw = await world.raw(nginx)
        assert raw.socket.response.status_code == 101
        server.kill()


async def test_clients_leave_a_server_without_redis_unless_it_is_the_only_one(world, tmp_path):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    quick = {"redis": proxy.address, "node_timeout": 2}
    well = await world.server(redis=redis)
    cut_off, alone = await asyncio.gather(world.server(**quick), world.server(**quick, realm="b"))
    nginx = await nginx_before(world, tmp_path / "nginx", [cut_off, well])
    leaving, staying = await world.raw(cut_off), await world.raw(alone)
    sides = await friends(await world.client(nginx), await world.client(nginx))

    proxy.refusing = True
    proxy.cut()
    assert await leaving.closed() == 1013
    with pytest.raises(InvalidStatus, match="503"):
        await world.raw(cut_off)
    await play(sides, X_WINS)
    await asyncio.gather(*(world.raw(nginx) for _ in range(30)))
    for path in ("/readyz", "/api/leaderboard/classic") * 2:
        assert (await fetch(nginx, path)).status == 200
    proxy.refusing = False
    await eventually(alone.is_ready)
    assert await staying.code("ping") == "ok"


async def test_the_alerts_use_metrics_that_exist(server):
    described = re.findall(r"# TYPE (\w+)", (await server.http("/metrics"))[2].decode())
    used = re.findall(r"noughts_\w+", (DEPLOY / "alerts.yml").read_text())
    assert used
    assert {name.removesuffix("_bucket") for name in used} <= set(described)


def test_the_files_set_only_settings_that_exist():
    text = "".join(path.read_text() for path in DEPLOY.iterdir())
    used = {name.lower() for name in re.findall(r"NOUGHTS_([A-Z_]+)", text)}
    assert "redis" in used
    assert used <= set(Settings.model_fields)


async def test_a_backup_taken_while_running_is_restored(world, server, tmp_path):
    ada, bob = await world.client(server), await world.client(server)
    await play(await matched(ada, bob), X_WINS)
    sides = await friends(ada, bob)
    await play(sides, X_WINS[:2])

    program = Path(await find_redis(True))
    client = shutil.which("redis-cli") or next(program.resolve().parent.glob("*-cli"))
    socket = socket_path(server.settings["data_dir"].resolve())
    backup = tmp_path / "backup.rdb"
    await asyncio.to_thread(subprocess.run, [client, "-s", socket, "--rdb", backup], check=True)
    assert await server.stop() == 0

    restored = tmp_path / "restored"
    restored.mkdir()
    shutil.copy(backup, restored / "appendonly.aof")
    server.settings["data_dir"] = restored
    await server.start()
    await play(sides, X_WINS[2:])
    assert sides[0].state.outcome.winner == 0
    assert [row.rating for row in (await ada.leaderboard()).standings] == [1662, 1338]
