"""This process's membership of the realm, kept up through every failure.

After any failure the process joins again under a new node id and announces its players and
watchers afresh. That one path covers a restart of Redis, a failover, a lost reply and having been
stopped for too long. A write sent before the failure may still arrive. The process then sees it in
its inbox, like any other node's write.
"""

import asyncio
import logging
import secrets

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.errors import StartError
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import FAILURES, Address, ask, closed_on_failure
from noughts.server.store.batcher import Batcher
from noughts.server.store.doorbell import Doorbell
from noughts.server.store.events import LatestRestore, Rejoined
from noughts.server.store.failures import explain
from noughts.server.store.outage import Outage

log = logging.getLogger("noughts.store")

_SENTINEL_POLL = 0.5
_ROOM = 2**20
"""The bytes that a Redis which was full must have free before it is joined again."""


class Membership:
    def __init__(self, settings: Settings, address: Address, batcher: Batcher, bus: Bus) -> None:
        self._realm = settings.realm
        self._timeout = settings.redis_timeout
        self._address = address
        self._batcher = batcher
        self._bus = bus
        self._doorbell = Doorbell(address, batcher.fetch_mail)
        self._connection: AbstractConnection
        self._outage = Outage()
        self._node = ""
        self._origin: list[bytes | None] = []
        self._has_left = False

    def trouble(self) -> str | None:
        """Why this node should be sent no clients, if there is a reason."""
        if not self._batcher.is_open:
            return "Redis is unavailable"
        return None if self._doorbell.working.is_set() else "Redis pub/sub is silent"

    async def subscribed(self) -> None:
        await self._doorbell.working.wait()

    async def open(self) -> None:
        """Join for the first time, or raise `StartError`."""
        try:
            await self._join(_new_id())
        except FAILURES as error:
            raise StartError(f"Cannot use Redis at {self._address}: {explain(error)}") from None

    async def run(self) -> None:
        """Stay a member until cancelled, or until a failure that follows `leave`."""
        while True:
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._batcher.run(self._connection, self._node))
                    group.create_task(self._doorbell.listen(script.bell(self._realm, self._node)))
                    group.create_task(self._outage.end_if_it_holds())
                    if self._address.service:
                        group.create_task(self._follow_sentinel())
            except* Exception as failure:
                if not self._has_left:
                    self._outage.lost(failure.exceptions[0])
                    metrics.REDIS_FAILURES.inc()
            finally:
                self._batcher.close()
                await self._connection.disconnect(nowait=True)
            # Redis refuses any call after `leave`, and that failure can hide the cancellation.
            if self._has_left:
                return
            await self._rejoin()

    async def leave(self) -> None:
        self._has_left = True
        await self._batcher.call("retire", self._node)

    async def _join(self, node: str) -> None:
        key = script.realm_key(self._realm)
        async with closed_on_failure(await self._address.connect(key)) as connection:
            if self._outage.is_full:
                async with asyncio.timeout(self._timeout):
                    await _require_room(connection, key)
            await self._batcher.enter(connection, node)
            async with asyncio.timeout(self._timeout):
                await self._recognise(connection, key)
        self._connection, self._node, self._batcher.is_open = connection, node, True

    async def _recognise(self, connection: AbstractConnection, key: str) -> None:
        """Publish the latest restore. Warn if the realm is another, and no restore explains it."""
        await ask(connection, "HSETNX", key, "id", secrets.token_hex(8))
        before, self._origin = self._origin, await ask(connection, "HMGET", key, "id", "restored")
        realm, restored = self._origin
        self._bus.publish(LatestRestore((restored or b"").decode()))
        if before and realm != before[0] and restored in (None, before[1]):
            log.warning(
                "The realm %s has vanished from Redis, and starts again empty. Redis was flushed, "
                "evicted it, or restarted without its data. `noughts admin restore` loads a backup",
                self._realm,
            )

    async def _rejoin(self) -> None:
        former, node = self._node, _new_id()
        while not self._batcher.is_open:
            await self._outage.pause()
            try:
                await self._join(node)
            except FAILURES as error:
                self._outage.goes_on(error)
        self._bus.publish(Rejoined())
        # Last, so that players who never left are at no point offline.
        self._batcher.call("retire", former)

    async def _follow_sentinel(self) -> None:
        # A demoted primary goes on taking writes, which it then loses, until it is told.
        while not await self._address.has_moved(self._connection):
            await asyncio.sleep(_SENTINEL_POLL)
        raise RedisError("Sentinel names a new primary")


async def _require_room(connection: AbstractConnection, key: str) -> None:
    """Closing its connections frees enough of a full Redis for a join, but not for the next call.

    So a script that does nothing is sent a large argument, which counts toward Redis's memory.
    """
    nothing = await ask(connection, "SCRIPT", "LOAD", "#!lua\nreturn 1")
    await ask(connection, "EVALSHA", nothing, 1, key, bytes(_ROOM))


def _new_id() -> str:
    """It begins with the stored format that this release writes, which `lua/nodes.lua` reads."""
    return f"2-{secrets.token_hex(6)}"
