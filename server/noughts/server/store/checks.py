"""The checks of a Redis at start. One that cannot work is refused, and a risk to data is logged."""

import asyncio
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

from noughts.server.errors import StartError
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import FAILURES, Address, ask
from noughts.server.store.failures import NEEDS_7, explain, is_denial

log = logging.getLogger("noughts.store")

_SETTINGS = ("maxmemory-policy", "appendonly", "appendfsync", "save")
_DURABLE = "Set `appendonly yes` and `appendfsync always`"
COMMAND_RULES = (
    "+@string +@hash +@list +@set +@sortedset "
    "+del +unlink +exists +type +copy +scan +pexpire +pexpireat +pexpiretime +pttl +persist "
    "+eval +evalsha +script|load +time +spublish +ssubscribe +select +wait +info"
)
"""What the servers and `noughts admin` need of an ACL, besides the realm's keys and channels."""


async def check_redis(address: Address, settings: Settings) -> None:
    """Raises `StartError`, or logs each risk. Nothing is written."""
    try:
        key = script.realm_key(settings.realm)
        async with address.connected(key) as connection, asyncio.timeout(settings.redis_timeout):
            facts = await _read_facts(connection)
            if int((version := facts.get("version", "7")).partition(".")[0]) < 7:
                raise RedisError(f"it is version {version}. {NEEDS_7}")
            await _check_permissions(connection, address.user, settings)
    except FAILURES as error:
        cause = explain(error)
        if is_denial(error):
            # Only what is lacking, for Redis refuses to add a pattern to a user who has `*`.
            keys = f"~{script.prefix(settings.realm)}*"
            rules = COMMAND_RULES if "to run the" in str(error) else keys
            cause = f"{str(error).rstrip('.')}. Run `ACL SETUSER {address.user} {rules}`."
        raise StartError(f"Cannot use Redis at {address}: {cause}") from None
    for risk in risks(facts):
        log.warning("The Redis at %s %s", address, risk)
    if facts.get("appendonly") == "yes" and "appendfsync" not in facts:
        log.info("The Redis at %s does not show its `appendfsync`, which should be always", address)


def risks(facts: Mapping[str, str]) -> Iterator[str]:
    """How a Redis with these settings may lose data. Those that it does not show are left out."""
    policy, journal = facts.get("maxmemory-policy"), facts.get("appendonly")
    if policy not in (None, "noeviction"):
        lost = "finished games, guests" if policy.startswith("volatile") else "games, players"
        yield (
            f"has `maxmemory-policy {policy}`, so at its memory limit it deletes {lost} and "
            "tokens. Set `maxmemory-policy noeviction`"
        )
    if journal == "no":
        lost = "everything" if facts.get("save") == "" else "all since its last snapshot, if any,"
        yield f"has `appendonly no`, so it loses {lost} if it crashes. {_DURABLE}"
    elif (sync := facts.get("appendfsync", "always")) != "always":
        yield f"has `appendfsync {sync}`, so a crash may lose the latest moves. {_DURABLE}"
    if policy is None or journal is None:
        yield (
            "does not say whether it evicts keys and keeps them on disk. Allow INFO, or make sure "
            "that it has `maxmemory-policy noeviction`, `appendonly yes` and `appendfsync always`"
        )


async def _read_facts(connection: AbstractConnection) -> dict[str, str]:
    """The version and `_SETTINGS`, as far as they are shown. Hosted services often hide them."""
    facts: dict[str, str | None] = {}
    with suppress(ResponseError):
        report = (await ask(connection, "INFO")).decode(errors="replace")
        info = dict(re.findall(r"^(\w+):(\S*)", report, re.MULTILINE))
        facts["version"] = info.get("redis_version")
        facts["maxmemory-policy"] = info.get("maxmemory_policy")
        facts["appendonly"] = {"0": "no", "1": "yes"}.get(info.get("aof_enabled", ""))
    with suppress(ResponseError):
        found = [item.decode() for item in await ask(connection, "CONFIG", "GET", *_SETTINGS)]
        facts |= zip(found[::2], found[1::2], strict=True)
    return {name: value for name, value in facts.items() if value is not None}


async def _check_permissions(connection: AbstractConnection, user: str, settings: Settings) -> None:
    prefix = script.prefix(settings.realm)
    sha = await ask(connection, "SCRIPT", "LOAD", script.permissions())
    keys = 1, script.realm_key(settings.realm), prefix
    forbidden, missing, lacks_keys, lacks_channels = await ask(
        connection, "EVALSHA", sha, *keys, "HSETNX", *commands_in(script.SOURCE)
    )
    if missing:
        names = b", ".join(missing).decode()
        raise RedisError(f"it has no command {names}. Undo its rename-command")
    if settings.redis_replicas:
        await ask(connection, "WAIT", 0, 1)
    lacks = {name.decode(): f"+{name.decode().lower()}" for name in forbidden}
    if lacks_keys:
        lacks["all the realm's keys"] = f"~{prefix}*"
    if lacks_channels:
        lacks["the realm's channels"] = f"&{prefix}*"
    if lacks:
        cure = " ".join(["ACL SETUSER", user, *lacks.values()])
        raise RedisError(f"the user {user} may not use {', '.join(lacks)}. Run `{cure}`")


def commands_in(source: str) -> list[str]:
    """The commands that a Lua script runs: the quoted words in each `call`'s first argument."""
    firsts = re.findall(r"\bcall\(([^,)]*)", source)
    return sorted({name for first in firsts for name in re.findall(r"'([A-Z]+)'", first)})
