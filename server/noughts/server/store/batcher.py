"""Group commit: all operations that are ready go to Redis in one script call.

One call is in flight at a time and there is no timer, so a quiet node waits for nothing and a busy
one shares each round trip and disk sync among hundreds of moves. Results are handed on in the order
in which Redis produced them, which is why nobody is ever shown an older state after a newer one.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any

import msgpack
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisError

from noughts.protocol import Refused
from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import ask
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import read_mail
from noughts.server.store.repeats import Repeats
from noughts.server.tasks import awaitable

log = logging.getLogger("noughts.store")

Op = tuple[Any, ...]
"""The name of a function in `lua/`, and its arguments."""
Done = Callable[[Any], None]
"""Takes an operation's result, or a `Refused` if it is not known whether the operation ran."""

_LARGEST_BATCH = 512


def unavailable() -> Refused:
    return Refused("unavailable", "The server cannot reach its storage. Try again in a moment.")


class Batcher:
    """A `done` or a `then` runs as its result arrives, before any later result is looked at."""

    def __init__(self, settings: Settings, clock: RealmClock, bus: Bus) -> None:
        self._settings = settings
        self._clock = clock
        self._bus = bus
        self._keys = (1, script.realm_key(settings.realm), script.prefix(settings.realm))
        self._ops: list[Op] = []
        self._waiting: list[Done] = []
        self._writes: tuple[list[Any], list[Done]] | None = None
        """The arguments and callers of the `save` operation that is queued and open to more."""
        self._grouped = 0
        self._errors = Repeats()
        self._wake = asyncio.Event()
        # Lua's cmsgpack cannot read msgpack's binary type.
        self._pack = msgpack.Packer(use_bin_type=False).pack
        self.is_open = False

    def submit(self, op: Op, done: Done) -> None:
        """Queue an operation. `done` is called exactly once, and never from within this call."""
        if not self.is_open:
            asyncio.get_running_loop().call_soon(done, unavailable())
            return
        self._ops.append(op)
        self._waiting.append(done)
        self._wake.set()

    def call(self, *op: Any, then: Callable[[Any], object] | None = None) -> asyncio.Future[Any]:
        """`submit` with a future, which need not be awaited. See `awaitable` for `then`."""
        future, done = awaitable(then)
        self.submit(op, done)
        return future

    def save(self, write: Sequence[Any], done: Done) -> None:
        """Queue a write to a game. The writes in a batch share one `save` operation."""
        if self._writes is None or len(self._writes[1]) >= _LARGEST_BATCH:
            fields, waiting = self._writes = [], []
            self.submit(("save", fields), partial(_hand_each, waiting))
            if not self.is_open:
                self._writes = None
        else:
            fields, waiting = self._writes
            self._grouped += 1
        fields += write
        waiting.append(done)

    def fetch_mail(self) -> None:
        """Make a call even with nothing to send."""
        self._wake.set()

    async def run(self, connection: AbstractConnection, node: str) -> None:
        """Carry operations until the connection fails."""
        while True:
            if not self._ops:
                await self._wake.wait()
            # Two turns of the loop, to write out the last results and read what has come since.
            # Otherwise every other call would carry a few stragglers at the price of a full one.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            self._wake.clear()
            ops = self._ops[:_LARGEST_BATCH]
            metrics.batch_sizes.append(len(ops) + self._grouped)
            self._writes, self._grouped = None, 0
            results = await self.exchange(connection, node, ops)
            waiting = self._waiting[: len(ops)]
            del self._ops[: len(ops)], self._waiting[: len(ops)]
            _hand_each(waiting, results)

    def close(self) -> None:
        """Fail all that is queued or in flight."""
        waiting = self._waiting
        self.is_open, self._ops, self._waiting, self._writes = False, [], [], None
        _hand_each(waiting, unavailable())

    async def enter(self, connection: AbstractConnection, node: str) -> None:
        """A node's first call."""
        [result] = await self.exchange(connection, node, [("enter",)])
        if isinstance(result, Refused):
            raise RedisError("it did not let this server join. The log says why")

    async def exchange(self, connection: AbstractConnection, node: str, ops: list[Op]) -> list[Any]:
        """Run `ops`, publish the mail that came with them, and return their results."""
        replicas, timeout = self._settings.redis_replicas, self._settings.redis_timeout
        arguments = (*self._keys, node, self._pack(ops), int(replicas > 0))
        asked_at = monotonic()
        async with asyncio.timeout(timeout):
            try:
                reply = await ask(connection, "EVALSHA", script.SHA, *arguments)
            except NoScriptError:
                await ask(connection, "SCRIPT", "LOAD", script.SOURCE)
                reply = await ask(connection, "EVALSHA", script.SHA, *arguments)
            if replicas and await ask(connection, "WAIT", replicas, int(timeout * 500)) < replicas:
                raise RedisError(f"fewer than {replicas} replicas confirmed a write")
        now, inbox, results, failed, errors = msgpack.unpackb(reply, raw=True)
        self._clock.set(now, asked_at)
        for mail in inbox:
            self._deliver(mail)
        for error in errors:
            if self._errors.is_news(error):
                log.error("An operation failed in Redis: %s", error.decode(errors="replace"))
        for index in failed:
            results[index] = unavailable()
        return list(results)

    def _deliver(self, mail: bytes) -> None:
        try:
            for item in msgpack.unpackb(mail, raw=True):
                self._bus.publish(read_mail(item))
        except Exception:
            log.exception("Mail from another server could not be read")


def _hand_each(waiting: list[Done], results: list[Any] | Refused) -> None:
    if isinstance(results, Refused):
        results = [unavailable() for _ in waiting]
    # Each is let go as soon as it is done, while what it holds is still in the processor's cache.
    waiting.reverse()
    for result in results:
        try:
            waiting.pop()(result)
        except Exception:
            log.exception("A result from Redis could not be handled")
