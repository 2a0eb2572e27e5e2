"""The checks of a Redis at start, on a real one."""

import logging
import re
from pathlib import Path

import pytest

from noughts.server.errors import StartError
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import Address
from noughts.server.store.checks import COMMAND_RULES, check_redis, commands_in
from tests.support.waiting import PATIENCE

MANUAL = Path(__file__).parents[3] / "docs/redis.md"


async def check(redis, rules="~* &* +@all", **settings):
    """Check it as a user with these rules, or as that user stands if they are `None`."""
    if rules is not None:
        await redis.call("ACL", "SETUSER", "ada", "reset", "on", ">secret", *rules.split())
    address = Address(f"redis://ada:secret@127.0.0.1:{redis.port}", PATIENCE)
    await check_redis(address, Settings(redis_timeout=PATIENCE, **settings))


async def test_a_user_who_lacks_a_right_is_refused_with_a_command_that_cures_it(world):
    redis = await world.redis()
    needed = commands_in(script.SOURCE)
    assert {"HSET", "TIME", "SADD", "GETDEL"} <= set(needed)
    cases = {
        "~* +@all": "the realm's channels",
        "~* &{other}:* +@all": "the realm's channels",
        "~* &* +@all -ssubscribe": "SSUBSCRIBE",
        "~{noughts}:realm ~{noughts}:game:* &* +@all": "all the realm's keys",
        "~{other}:* &* +@all": "key",
        "%R~* &* +@all": "key",
        "~* &* +@read +@write": "script",
        "~* &* +@all -wait": "wait",
        "~* +@all -zadd -getdel": "GETDEL, ZADD, the realm's channels",
        **{f"~* &* +@all -{name}": name for name in (*needed, "HSETNX", "EVALSHA")},
    }
    for rules, cause in cases.items():
        with pytest.raises(StartError, match=f"(?i){cause}") as refusal:
            await check(redis, rules, redis_replicas=1)
        assert "secret" not in str(refusal.value)
        await redis.call(*re.search("`(ACL SETUSER ada .*)`", str(refusal.value))[1].split())
        await check(redis, None, redis_replicas=1)
    assert await redis.call("DBSIZE") == 0


async def test_a_renamed_command_is_refused_and_a_renamed_config_is_not(world):
    await check(await world.redis('rename-command CONFIG ""', 'rename-command INFO ""'))
    with pytest.raises(StartError, match="it has no command SPOP"):
        await check(await world.redis('rename-command SPOP ""'))


async def test_each_risk_to_the_data_is_one_warning_as_far_as_redis_shows_it(world, caplog):
    redis = await world.redis()
    caplog.set_level(logging.WARNING)

    async def warnings(denied="", **changes):
        for name, value in changes.items():
            await redis.call("CONFIG", "SET", name.replace("_", "-"), value)
        caplog.clear()
        await check(redis, f"~* &* +@all {denied}")
        return caplog.messages

    assert await warnings() == await warnings("-config") == await warnings("-info") == []
    [unknown] = await warnings("-config -info")
    assert "does not say whether it evicts" in unknown

    [late] = await warnings(appendfsync="everysec")
    assert "`appendfsync everysec`" in late and "`appendfsync always`" in late
    [bare] = await warnings(appendonly="no")
    assert "loses everything" in bare and "`appendonly yes`" in bare
    [snapshots] = await warnings(save="60 1")
    assert "since its last snapshot" in snapshots

    for policy, lost in (("allkeys-lru", "games, players"), ("volatile-ttl", "finished games")):
        for denied in ("", "-config", "-info"):
            evicts, journal = await warnings(denied, maxmemory_policy=policy)
            assert policy in evicts and lost in evicts and "noeviction" in evicts
            assert "`appendonly no`" in journal


async def test_an_old_redis_is_refused_by_its_version(world):
    redis = await world.redis()
    proxy = await world.proxy(redis)
    proxy.to_client = lambda wire, data: re.sub(rb"redis_version:\d", b"redis_version:6", data)
    with pytest.raises(StartError, match=r"it is version 6\.\S+ Noughts needs Redis 7\.0"):
        await check_redis(Address(proxy.address, PATIENCE), Settings(redis_timeout=PATIENCE))


async def test_the_manuals_user_may_run_every_command_of_every_script(world):
    rules = "~{noughts}:* &{noughts}:* " + COMMAND_RULES
    assert f"ACL SETUSER noughts on >PASSWORD {rules}\n" in MANUAL.read_text()
    redis = await world.redis()
    await check(redis, rules, redis_replicas=1)

    store = Path(script.__file__).parent
    used = commands_in("".join(path.read_text() for path in store.rglob("*.lua")))
    allowed = {rule[1:].upper() for rule in rules.split()}
    for category in [rule[1:] for rule in allowed if rule.startswith("@")]:
        allowed |= {name.upper() for name in await redis.call("ACL CAT", category)}
    assert set(used) <= allowed
