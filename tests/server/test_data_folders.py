"""A data folder that moves between Redis and Valkey, whose snapshots differ."""

import os
import shutil

import pytest

from loadtest.rig import Redis
from noughts.server.errors import StartError
from noughts.server.process.private_redis import private_redis
from noughts.server.process.redis_program import fetch, find_redis
from noughts.server.settings import Settings
from noughts.server.store.address import Address, ask
from tests.support.playing import X_WINS, matched, play
from tests.support.waiting import PATIENCE


@pytest.fixture
async def only(tmp_path, monkeypatch):
    """Puts just the named programs on PATH, with nothing in the cache."""
    for name in ("redis", "valkey"):
        # conda-forge's, because a system's two may share one format, or be one program.
        program = await fetch(f"{name}-server", f"The tests need {name}", "", True, None)
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}-server").symlink_to(program)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return lambda *names: monkeypatch.setenv(
        "PATH", os.pathsep.join(str(tmp_path / name) for name in names)
    )


async def read(folder, key):
    async with (
        private_redis(Settings(data_dir=folder, fetch_redis=False)) as url,
        Address(url, PATIENCE).connected(key) as connection,
    ):
        return await ask(connection, "GET", key)


async def written_as_in_the_first_release(folder):
    """With Redis's default, a journal that begins with a snapshot."""
    redis = await Redis(folder).start()
    await redis.call("SET", "move", "b2")
    await redis.stop()
    assert list(folder.glob("appendonlydir/*.rdb"))
    return folder


@pytest.mark.parametrize(("writer", "other"), [("redis", "valkey"), ("valkey", "redis")])
async def test_an_old_folder_is_opened_by_a_program_that_can_and_then_by_any(
    only, tmp_path, writer, other
):
    only(writer)
    folder = await written_as_in_the_first_release(tmp_path / "data")
    only(other)
    cached = tmp_path / "cache/noughts" / writer
    shutil.copytree(tmp_path / writer, cached / "bin", symlinks=True)
    (cached / "complete").touch()
    assert await read(folder, "move") == b"b2"

    shutil.rmtree(cached)
    assert await read(folder, "move") == b"b2"


async def test_a_folder_that_nothing_can_read_is_left_whole_and_its_writer_is_named(only, tmp_path):
    only("valkey")
    folder = await written_as_in_the_first_release(tmp_path / "data")
    only("redis")
    with pytest.raises(StartError, match=r"needs Valkey \d+\.\S+ or later.* valkey-server on PATH"):
        await read(folder, "move")
    only("redis", "valkey")
    assert await read(folder, "move") == b"b2"


async def test_a_game_goes_on_while_its_folder_changes_programs(only, world):
    only("redis")
    server = await world.server(fetch_redis=False)
    ada, bob = await world.client(server), await world.client(server)
    sides = await matched(ada, bob)
    await play(sides, X_WINS[:2])
    await server.stop()
    only("valkey")
    await server.start()
    await play(sides, X_WINS[2:])
    assert [row.rating for row in (await ada.leaderboard()).standings] == [1662, 1338]


async def test_a_program_that_is_too_old_is_passed_over(only, tmp_path):
    old = tmp_path / "old/redis-server"
    old.parent.mkdir()
    old.write_text("#!/bin/sh\necho Redis server v=6.0.16 sha=00000000:0\n")
    old.chmod(0o755)
    only("old", "valkey")
    assert await find_redis(may_fetch=False) == str(tmp_path / "valkey/valkey-server")
    only("old")
    with pytest.raises(StartError, match=f"Redis 7 or later is needed in place of {old}"):
        await find_redis(may_fetch=False)
