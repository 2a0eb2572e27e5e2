"""`noughts serve`: starting with nothing, and saying in one line why it cannot."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from loadtest.rig import free_port
from loadtest.rig.server import NOUGHTS
from noughts.server.errors import StartError
from noughts.server.process.redis_program import _INSTALLER, fetch, find_redis
from tests.support.waiting import eventually


@pytest.fixture
def failure(tmp_path):
    def run(*flags, **env):
        usual = {"NOUGHTS_PORT": "0", "NOUGHTS_DATA_DIR": str(tmp_path / "data")}
        ran = subprocess.run(
            [NOUGHTS, "serve", *map(str, flags)],
            env=os.environ | usual | env,
            capture_output=True,
            text=True,
            timeout=120,
        )
        lines = [line for line in ran.stderr.splitlines() if " INFO " not in line]
        assert (ran.returncode != 0, ran.stdout, len(lines)) == (True, "", 1), ran.stderr
        return lines[0]

    return run


def test_a_busy_port(failure):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert (
            failure("--port", port)
            == f"noughts: Port {port} is in use. Choose another with --port."
        )


@pytest.mark.parametrize("workers", [1, 2])
def test_an_unreachable_redis(failure, workers):
    port = free_port()
    line = failure("--redis", f"redis://:hunter2@127.0.0.1:{port}", "--workers", workers)
    assert f"Cannot use Redis at redis://127.0.0.1:{port}" in line
    assert "hunter2" not in line


def test_an_unwritable_data_folder(failure, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in failure("--data-dir", tmp_path / "file" / "data")


def test_bad_settings(failure):
    assert "--workers cannot be 0" in failure("--workers", 0)
    assert "NOUGHTS_ENGINE_TIME cannot be 'soon'" in failure(NOUGHTS_ENGINE_TIME="soon")
    assert "nowhere.py" in failure("--plugin", "nowhere.py:f")


def test_no_redis_and_no_leave_to_fetch_one(failure, tmp_path):
    line = failure(PATH=str(tmp_path), XDG_CACHE_HOME=str(tmp_path), NOUGHTS_FETCH_REDIS="no")
    assert "fetching it is turned off" in line


async def test_a_wrong_password_and_an_unknown_format(world, failure):
    locked, newer = await world.redis("requirepass right"), await world.redis()
    assert "did not accept the password" in failure("--redis", locked.url)
    await newer.call("HSET", "{noughts}:realm", "format", 3)
    assert "format 3" in failure("--redis", newer.url)
    assert await newer.keys() == ["realm"]


async def test_a_folder_that_another_server_uses(server, failure):
    assert "Another server is using" in failure("--data-dir", server.settings["data_dir"])
    assert await server.is_ready()


async def test_with_no_redis_installed_it_fetches_one(world, tmp_path):
    bare = {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    server = await world.server(command=[NOUGHTS], env=bare)
    await (await (await world.client(server)).create("classic", "self")).move(0, 0)
    programs = [Path(child.exe()) for child in psutil.Process(server.pid).children()]
    assert tmp_path / "noughts/redis/bin/redis-server" in programs
    assert "Fetching it from conda-forge" in server.log


@pytest.mark.parametrize(("package", "status"), [("redis-server", 0), ("redis-server >=999", 1)])
def test_the_installer_never_shuts_python_down_under_its_threads(tmp_path, package, status):
    (tmp_path / "sitecustomize.py").write_text(
        "import atexit\nprint('started')\natexit.register(print, 'shutting down')\n"
    )
    installer = subprocess.run(
        [sys.executable, "-u", "-P", _INSTALLER, tmp_path / "programs", package],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert installer.returncode == status
    assert "started" in installer.stdout
    assert "shutting down" not in installer.stdout


async def test_a_fetch_that_fails_names_the_cause_and_the_cure(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(
        StartError, match=r"^Lack, and fetching it failed: .*No candidates.* Cure\.$"
    ):
        await fetch("zlib", "Lack", "Cure.", True, None)  # It has no version 7.
    assert not list(tmp_path.glob("noughts/*/complete"))


async def test_a_deep_data_folder_with_a_redis_left_running_in_it(world, tmp_path):
    folder = tmp_path / ("déjà vu " * 15)
    # Without a parent-death signal, as on macOS: this wrapper's child outlives a killed server.
    wrapper = tmp_path / "bin" / "redis-server"
    wrapper.parent.mkdir()
    wrapper.write_text(f'#!/bin/sh\n"{await find_redis(True)}" "$@" &\nwait\n')
    wrapper.chmod(0o755)
    server = await world.server(
        command=[NOUGHTS], data_dir=folder, env={"PATH": str(wrapper.parent)}
    )
    client = await world.client(server)
    game = await client.create("classic", "self")
    await game.move(0, 0)
    family = psutil.Process(server.pid).children(recursive=True)
    [orphan] = [p for p in family if p.name() == "redis-server" and p.ppid() != server.pid]

    server.kill()
    server.env = {}
    await server.start()
    await game.move(1, 1)
    assert game.state.rows == ("X..", ".O.", "...")
    await eventually(lambda: not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE)
