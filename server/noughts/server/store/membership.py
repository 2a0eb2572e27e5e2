"""This process's membership of the realm, kept up through every failure.

After any failure the process joins again under a new node id and announces its players and
watchers afresh. That one path covers a restart of Redis, a failover, a lost reply and having been
stopped for too long. A write sent before the failure may still arrive. The process then sees it in
its inbox, like any other node's write.
"""

import asyncio
import logging
import random
import secrets

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError, RedisError

from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.errors import StartError
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import FAILURES, Address
from noughts.server.store.batcher import Batcher
from noughts.server.store.doorbell import Doorbell
from noughts.server.store.events import Rejoined

log = logging.getLogger("noughts.store")

_RETRY = 0.25
_SENTINEL_POLL = 0.5


class Membership:
    def __init__(self, settings: Settings, address: Address, batcher: Batcher, bus: Bus) -> None:
        self._realm = settings.realm
        self._address = address
        self._batcher = batcher
        self._bus = bus
        self._doorbell = Doorbell(address, batcher.fetch_mail)
        self._connection: AbstractConnection
        self._node = ""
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
                    if self._address.service:
                        group.create_task(self._follow_sentinel())
            except* Exception as failure:
                error = failure.exceptions[0]
                unexpected = None if isinstance(error, FAILURES) else error
                if not self._has_left:
                    log.warning("Lost Redis: %s", explain(error), exc_info=unexpected)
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
        connection = await self._address.connect(script.realm_key(self._realm))
        try:
            await self._batcher.exchange(connection, node, [("enter",)])
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        self._connection, self._node, self._batcher.is_open = connection, node, True

    async def _rejoin(self) -> None:
        former, node = self._node, _new_id()
        while not self._batcher.is_open:
            try:
                await self._join(node)
            except FAILURES:
                await asyncio.sleep(_RETRY * random.uniform(0.5, 1.5))
        log.info("Redis is back")
        self._bus.publish(Rejoined())
        # Last, so that players who never left are at no point offline.
        self._batcher.call("retire", former)

    async def _follow_sentinel(self) -> None:
        # A demoted primary goes on taking writes, which it then loses, until it is told.
        while not await self._address.has_moved(self._connection):
            await asyncio.sleep(_SENTINEL_POLL)
        raise RedisError("Sentinel names a new primary")


def _new_id() -> str:
    """It begins with the stored format that this release writes, which `lua/nodes.lua` reads."""
    return f"2-{secrets.token_hex(6)}"


def explain(error: BaseException) -> str:
    text = " ".join(str(error).split()).rstrip(".")
    if isinstance(error, AuthenticationError):
        return "it did not accept the password. Give it as redis://:PASSWORD@HOST."
    if isinstance(error, TimeoutError):
        return "it did not answer in time."
    if text.startswith("FORMAT"):
        return f"its data has format {text.split()[1]}, which this release cannot read. Upgrade."
    if "unexpected symbol near '#'" in text:
        return "Noughts needs Redis 7.0 or later."
    if "connecting to" in text or "Connect call failed" in text:
        return f"{text}. Check that it is running and that the URL is right."
    return f"{text}."
