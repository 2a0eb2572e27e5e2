"""Backups and restores on a real Redis, with no server."""

import asyncio
import gzip
import io
import random
import re
from contextlib import suppress
from importlib.resources import files

import msgpack
import pytest
from hypothesis import given, settings, strategies

from loadtest.rig import free_port
from noughts.server import AdminError
from noughts.server.admin import backup_file
from noughts.server.admin.backup import back_up
from noughts.server.admin.backup_file import End, Part, Parts, Start, Writer
from noughts.server.admin.restore import UNFINISHED, restore
from noughts.server.store import script
from noughts.server.store.checks import COMMAND_RULES
from tests.data.realms import before_each, contents, load_sample, settings_for
from tests.support.waiting import eventually

PREFIX, REALM = "{noughts}:", "{noughts}:realm"

# Any commands, as a script of the product would run them.
WRITE = script.direct("export").replace(
    "return cmsgpack.pack(ops[",
    "do for _, each in ipairs(cmsgpack.unpack(ARGV[2])) do call(unpack(each)) end return end\n"
    "return cmsgpack.pack(ops[",
)


async def write(redis, *commands):
    await redis.call("EVAL", WRITE, 1, REALM, PREFIX, msgpack.packb(commands, use_bin_type=False))


@pytest.fixture
async def redis(world):
    redis = await world.redis("appendonly no")
    await load_sample(redis, "format-2.json")
    return redis


@pytest.fixture
def path(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "realm.backup"


def random_write(rng):
    def name(kind):
        return f"{PREFIX}{kind}:{rng.randrange(12 if kind != 'string' else 1500)}"

    def member():
        return rng.randrange(900)

    common = [
        ("ZADD", name("zset"), "CH", rng.random(), member(), "inf", member()),
        ("ZREM", name("zset"), *(member() for _ in range(30))),
        ("SADD", name("set"), member(), b"\xff"),
        ("SREM", name("set"), member()),
        ("HSET", name("hash"), member(), rng.choice(["", "-", "0", rng.randbytes(3)])),
        ("HDEL", name("hash"), member()),
        ("LPUSH", name("list"), member()),
        ("RPOP", name("list")),
        ("MSET", name("string"), member(), name("string"), member()),
        ("DEL", name("string"), name("string")),
        ("PEXPIRE", name(rng.choice(["string", "zset"])), 10**8),
    ]
    rare = [
        ("ZREMRANGEBYRANK", name("zset"), 0, 50),
        ("ZREM", name("zset"), *range(900)),
        ("SPOP", name("set"), 100),
        ("UNLINK", name("hash")),
    ]
    return rng.choice(rare if rng.random() < 0.03 else common)


@pytest.mark.parametrize("seed", range(2))
async def test_a_backup_is_the_instant_of_its_start_whatever_is_written(
    redis, path, monkeypatch, seed
):
    rng = random.Random(seed)
    for number, size in enumerate([1, 5, 199, 200, 201, 400, 700, 700, 700, 700]):
        pairs = [item for i in range(size) for item in (i / 7, i)]
        await write(
            redis,
            ("ZADD", f"{PREFIX}zset:{number}", *pairs),
            ("HSET", f"{PREFIX}hash:{number}", *reversed(pairs)),
            ("SADD", f"{PREFIX}set:{number}", b"m", *range(size)),
            ("RPUSH", f"{PREFIX}list:{number}", *range(size)),
        )
    await write(redis, *(("SET", f"{PREFIX}string:{i}", rng.randbytes(i % 9)) for i in range(1000)))
    await redis.call("SET", "{noughts2}:game:a", "another realm's")
    before = await contents(redis)

    before_each(
        monkeypatch, "backup.read", lambda: write(redis, *(random_write(rng) for _ in range(8)))
    )
    await back_up(settings_for(redis), path, pytest.fail)
    changed = await contents(redis)
    await restore(settings_for(redis, "copy"), path, False, pytest.fail)
    assert await contents(redis, "copy") == before != changed
    assert await contents(redis) == changed

    await restore(settings_for(redis), path, True, pytest.fail)
    assert await contents(redis) == before
    assert await redis.keys("noughts2") == ["game:a"]


async def test_a_large_key_is_not_copied_for_a_change_to_one_member(redis, path, monkeypatch):
    await write(redis, ("ZADD", f"{PREFIX}large", *range(2000)))

    async def change():
        await write(redis, ("ZADD", f"{PREFIX}large", 0, 1), ("PEXPIRE", f"{PREFIX}large", 10**8))

    before_each(monkeypatch, "backup.read", change)
    await back_up(settings_for(redis), path, pytest.fail)
    assert "cmdstat_copy" not in await redis.call("INFO", "commandstats")
    assert [name for name in await redis.keys() if name.startswith("backup")] == []


def test_no_script_writes_where_a_backup_would_not_see_it():
    folder = files("noughts.server.store") / "lua"
    sources = [each for part in (folder, folder / "direct") for each in part.iterdir()]
    texts = [each.read_text() for each in sources if each.is_file()]
    text = "".join(each for each in texts if "`no-writes`" not in each)
    assert set(re.findall(r"redis\.p?call\(([^,]*),", text)) <= {"'HGET'", "'HMGET'", "'SPUBLISH'"}


async def test_lifetimes_go_on_from_the_backup_and_stale_keys_are_left_out(redis, path):
    await write(
        redis,
        ("SET", f"{PREFIX}invite:a", "game", "PX", 10**7),
        ("SET", f"{PREFIX}transfer:a", "player", "PX", 10**7),
        ("ZADD", f"{PREFIX}nodes", 1, "2-gone"),
        ("RPUSH", f"{PREFIX}inbox:2-gone", "mail"),
    )
    summary = await back_up(settings_for(redis), path, pytest.fail)
    games = [name for name in await redis.keys() if name.startswith("game:")]
    assert (summary.players, summary.games, path.stat().st_mode & 0o777) == (3, len(games), 0o600)
    assert await restore(settings_for(redis, "copy"), path, False, pytest.fail) == summary
    restored = await contents(redis, "copy")
    assert 0.9 * 10**7 < await redis.call("PTTL", "{copy}:invite:a") <= 10**7
    assert restored.keys().isdisjoint({"transfer:a", "nodes", "inbox:2-gone"})
    assert b"2-gone" in restored["dead"][1]


async def test_backups_take_turns_and_a_killed_one_holds_nobody_up(redis, path):
    await redis.call("HSET", REALM, "backup", "killed")
    await redis.call("HSET", f"{PREFIX}backup:killed", "failure", "")
    told, paths = [], [path.with_name(name) for name in "abc"]
    backups = asyncio.gather(*(back_up(settings_for(redis), each, told.append) for each in paths))
    await eventually(lambda: len(told) == 3)
    await redis.call("PEXPIRE", f"{PREFIX}backup:killed", 1)
    assert {summary.players for summary in await backups} == {3}
    assert sorted(path.parent.iterdir()) == paths
    assert await redis.call("HGET", REALM, "backup") is None


async def test_a_backup_that_fails_says_why_and_leaves_the_last_one(redis, path, monkeypatch):
    await back_up(settings_for(redis), path, pytest.fail)
    last, beats = path.read_bytes(), iter(range(1000))

    async def refuse_copies():
        await redis.call("ACL", "SETUSER", "default", "-copy")
        await write(redis, ("SET", f"{PREFIX}kept", "changed"))
        assert await redis.call("GET", f"{PREFIX}kept") == b"changed", "games go on"

    async def heartbeat():
        await redis.call("ZADD", f"{PREFIX}nodes", next(beats), "old")

    async def kill():
        redis.kill()

    for trouble, words in [
        (refuse_copies, "could not preserve a key"),
        (heartbeat, "earlier release"),
        (lambda: redis.call("XADD", f"{PREFIX}odd", "*", "a", "b"), "cannot hold the stream"),
        (lambda: redis.call("FLUSHALL"), "deleted or restored"),
        (kill, "Cannot use Redis"),
    ]:
        await redis.call("FLUSHALL")
        await write(redis, ("HSET", REALM, "format", 2), ("SET", f"{PREFIX}kept", "first"))
        with monkeypatch.context() as patch:
            before_each(patch, "backup.read", trouble)
            with pytest.raises(AdminError, match=words):
                await back_up(settings_for(redis), path, pytest.fail)
        assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], last)


async def test_a_backup_replaces_no_other_file(redis, path):
    path.write_text("marks")
    for target, words in [
        (path, "is not a backup"),
        (path.parent, "is a folder"),
        (path.parent / "none" / "file", "does not exist"),
        (path.with_name("x" * 300), "too long"),
    ]:
        with pytest.raises(AdminError, match=words):
            await back_up(settings_for(redis), target, pytest.fail)
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "marks")


async def test_a_full_cluster_and_a_user_with_the_fewest_rights(world, path, monkeypatch):
    redis = await world.redis("cluster-enabled yes", f"cluster-port {free_port()}")
    await redis.call("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    rights = ["~{noughts}:*", "~{copy}:*", *COMMAND_RULES.split()]
    await redis.call("ACL", "SETUSER", "games", "on", ">pw", *rights)
    url = f"redis+cluster://games:pw@127.0.0.1:{redis.port}"

    async def is_formed():
        return b"cluster_state:ok" in await redis.call("CLUSTER", "INFO")

    await eventually(is_formed)
    await load_sample(redis, "format-1.json")
    await redis.call("CONFIG", "SET", "maxmemory", 1)
    await back_up(settings_for(url), path, pytest.fail)
    with pytest.raises(AdminError, match="it is full"):
        await restore(settings_for(url, "copy"), path, False, print)
    await redis.call("CONFIG", "SET", "maxmemory", 0)
    await restore(settings_for(url, "copy"), path, False, pytest.fail)
    assert await contents(redis, "copy") == (before := await contents(redis))

    before_each(monkeypatch, "backup.read", lambda: write(redis, ("DEL", f"{PREFIX}due")))
    await back_up(settings_for(url), path, pytest.fail)
    await restore(settings_for(url), path, True, pytest.fail)
    assert await contents(redis) == before


async def test_a_restore_touches_nothing_unless_all_is_well(redis, path):
    await back_up(settings_for(redis), path, pytest.fail)
    whole, before = path.read_bytes(), await contents(redis)
    with pytest.raises(AdminError, match="Add --force"):
        await restore(settings_for(redis), path, False, pytest.fail)
    for data, words in [
        (whole[:-1], "cut off"),
        (whole[:-8] + bytes(4) + whole[-4:], "damaged"),
        (whole + whole, "damaged"),
        (gzip.compress(gzip.decompress(whole)[:-16]), "cut off"),
        (gzip.compress(b"noughts backup 2\n"), "later release"),
        (written(Start("r", 0, {b"format": b"3"}), End(0, 0)), "format '3'"),
        (b"REDIS0011", "is not a file that"),
        (b"", "is not a file that"),
    ]:
        path.write_bytes(data)
        with pytest.raises(AdminError, match=words):
            await restore(settings_for(redis), path, True, pytest.fail)
    assert await contents(redis) == before


async def test_a_later_restore_takes_over_from_an_earlier_one(redis, path, monkeypatch):
    await back_up(settings_for(redis), path, pytest.fail)
    before, told = await contents(redis), []

    async def restore_again():
        monkeypatch.undo()
        with pytest.raises(AdminError, match="is being restored"):
            await back_up(settings_for(redis), path, pytest.fail)
        await restore(settings_for(redis), path, False, pytest.fail)

    before_each(monkeypatch, "restore.clear", restore_again)
    with pytest.raises(AdminError, match="another restore has taken over"):
        await restore(settings_for(redis), path, True, told.append)
    assert (await contents(redis), told) == (before, [UNFINISHED])


def written(*records):
    file = io.BytesIO()
    writer = Writer(file.write)
    for record in records:
        writer.add(record)
    return file.getvalue()


RECORDS = [
    Start("noughts", 1, {b"format": b"2"}),
    Parts([Part(b"due", "zset", 0, True, [b"a", b"1.5"]), Part(b"k", "string", 9, True, [b"v"])]),
    End(1, 2),
]


@settings(max_examples=150, deadline=None)
@given(strategies.integers(0, 130), strategies.integers(0, 3), strategies.binary(max_size=3))
def test_a_damaged_file_is_refused_or_reads_as_it_was_written(at, cut, added):
    def damaged(data):
        return data[:at] + added + data[at + cut :]

    with suppress(AdminError):
        assert list(backup_file.read(io.BytesIO(damaged(written(*RECORDS))), "It")) == RECORDS
    with suppress(AdminError):  # With a right checksum, it must still raise nothing else.
        plain = gzip.decompress(written(*RECORDS))
        backup_file.check(io.BytesIO(gzip.compress(damaged(plain))), "It")
