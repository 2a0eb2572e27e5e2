"""This process's membership of the realm, kept up through every failure.

After any failure the process joins again under a new node id and announces its players and
watchers afresh. That one path covers a restart of Redis, a failover, a lost reply and having been
stopped for too long; and a write of the old id that lands late is simply another node's news.
"""

import asyncio
import logging
import random
import secrets
from collections.abc import Callable

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError, RedisError

from noughts.server import metrics
from noughts.server.errors import StartError
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import FAILURES, Address
from noughts.server.store.doorbell import Doorbell
from noughts.server.store.pipe import Pipe

log = logging.getLogger("noughts.store")

_RETRY = 0.25
_SENTINEL_POLL = 0.5


class Link:
    def __init__(self, settings: Settings, address: Address, pipe: Pipe) -> None:
        self._realm = settings.realm
        self._address = address
        self._pipe = pipe
        self._doorbell = Doorbell(address, pipe.nudge)
        self._connection: AbstractConnection
        self.node = ""
        self.on_rejoin: list[Callable[[], None]] = []

    def trouble(self) -> str | None:
        """Why this node should be sent no clients, if there is a reason."""
        if not self._pipe.is_open:
            return "Redis is unavailable"
        return None if self._doorbell.working.is_set() else "Redis pub/sub is silent"

    async def subscribed(self) -> None:
        await self._doorbell.working.wait()

    async def open(self) -> None:
        """Join for the first time, or raise `StartError`."""
        try:
            await self._join(secrets.token_hex(6))
        except FAILURES as error:
            raise StartError(f"Cannot use Redis at {self._address}: {_explain(error)}") from None

    async def run(self) -> None:
        """Keep the link up until cancelled."""
        while True:
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._pipe.run(self._connection, self.node))
                    group.create_task(self._doorbell.listen(script.bell(self._realm, self.node)))
                    if self._address.service:
                        group.create_task(self._follow_sentinel())
            except* Exception as failure:
                error = failure.exceptions[0]
                unexpected = None if isinstance(error, FAILURES) else error
                log.warning("Lost Redis: %s", _explain(error), exc_info=unexpected)
                metrics.REDIS_FAILURES.inc()
            finally:
                self._pipe.close()
                await self._connection.disconnect(nowait=True)
            await self._rejoin()

    async def _join(self, node: str) -> None:
        connection = await self._address.connect(script.realm_key(self._realm))
        try:
            await self._pipe.exchange(connection, node, [("enter",)])
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        self._connection, self.node, self._pipe.is_open = connection, node, True

    async def _rejoin(self) -> None:
        former, node = self.node, secrets.token_hex(6)
        while not self._pipe.is_open:
            try:
                await self._join(node)
            except FAILURES:
                await asyncio.sleep(_RETRY * random.uniform(0.5, 1.5))
        log.info("Redis is back")
        for announce in self.on_rejoin:
            announce()
        # Last, so that players who never left are at no point offline.
        self._pipe.submit(("retire", former), lambda _: None)

    async def _follow_sentinel(self) -> None:
        # A demoted primary goes on taking writes, which it then loses, until it is told.
        while not await self._address.has_moved(self._connection):
            await asyncio.sleep(_SENTINEL_POLL)
        raise RedisError("Sentinel names a new primary")


def _explain(error: BaseException) -> str:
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
