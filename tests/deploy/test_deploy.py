"""The deployment files, as far as they can be run without a container engine."""

import asyncio
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from loadtest.rig import free_port
from loadtest.rig.process import Process
from noughts.server.process.private_redis import socket_path
from noughts.server.process.redis_program import find_redis
from noughts.server.settings import Settings
from tests.support.playing import X_WINS, friends, matched, play

DEPLOY = Path(__file__).parents[2] / "deploy"


async def nginx_before(world, folder, servers, changes=()):
    """The shipped configuration, with other addresses, another temporary folder and `changes`."""
    nginx = Process(folder)
    nginx.port = free_port()
    text = (DEPLOY / "nginx.conf").read_text().replace("/tmp/", f"{folder}/")
    text = text.replace("listen 8080", f"listen 127.0.0.1:{nginx.port}")
    for number, server in enumerate(servers, 1):
        text = text.replace(f"noughts-{number}:8000", f"127.0.0.1:{server.port}")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    user = "user root;" if os.geteuid() == 0 else ""
    command = [
        "nginx",
        "-e",
        "stderr",
        "-c",
        str(folder / "nginx.conf"),
        "-g",
        f"daemon off; {user}",
    ]
    subprocess.run([*command, "-t"], check=True)

    async def is_up():
        return (folder / "nginx.pid").exists() and (folder / "nginx.pid").read_text()

    (folder / "nginx.pid").unlink(missing_ok=True)
    await nginx.launch(command, is_up)
    world.stack.push_async_callback(nginx.stop)
    return nginx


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

    for server in servers:
        await server.start()
        raw = await world.raw(nginx)
        assert raw.socket.response.status_code == 101
        server.kill()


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
