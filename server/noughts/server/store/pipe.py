"""Group commit: all operations that are ready go to Redis in one script call.

One call is in flight at a time and there is no timer, so a quiet node waits for nothing and a busy
one shares each round trip and disk sync among hundreds of moves. Results are handed on in the order
in which Redis produced them, which is why nobody is ever shown an older state after a newer one.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

import msgpack
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisError

from noughts.protocol import Refused
from noughts.server import metrics
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import ask
from noughts.server.store.clock import RealmClock

log = logging.getLogger("noughts.store")

Op = tuple[Any, ...]
Done = Callable[[Any], None]
"""Takes an operation's result, or a `Refused` if it may not have run."""

_LARGEST_BATCH = 512


def unavailable() -> Refused:
    return Refused("unavailable", "The server cannot reach its storage. Try again in a moment.")


class Pipe:
    def __init__(self, settings: Settings, clock: RealmClock, on_mail: Done) -> None:
        self._settings = settings
        self._clock = clock
        self._on_mail = on_mail
        self._keys = (1, script.realm_key(settings.realm), script.prefix(settings.realm))
        self._ops: list[Op] = []
        self._waiting: list[Done] = []
        self._group: tuple[list[Any], list[Done]] | None = None
        """The `replace` operation that is queued and still open to more."""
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

    def replace(self, write: Op, done: Done) -> None:
        """Queue a write with no effects: (game, old record, new record, player, player).

        Most moves are such. They go as one flat operation, which Redis does in half the time.
        """
        if not self.is_open:
            asyncio.get_running_loop().call_soon(done, unavailable())
            return
        if self._group is None or len(self._group[1]) >= _LARGEST_BATCH:
            fields, waiting = self._group = [], []
            self.submit(("replace", fields), partial(_hand_each, waiting))
        fields, waiting = self._group
        fields += write
        waiting.append(done)

    def nudge(self) -> None:
        """Make a call even with nothing to send, to fetch the inbox."""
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
            ops, self._group = self._ops[:_LARGEST_BATCH], None
            results = await self.exchange(connection, node, ops)
            waiting = self._waiting[: len(ops)]
            del self._ops[: len(ops)], self._waiting[: len(ops)]
            metrics.BATCHES.observe(sum(len(op[1]) // 5 if op[0] == "replace" else 1 for op in ops))
            for done, result in zip(waiting, results, strict=True):
                _hand(done, result)

    def close(self) -> None:
        """Fail all that is queued or in flight."""
        waiting = self._waiting
        self.is_open, self._ops, self._waiting, self._group = False, [], [], None
        for done in waiting:
            _hand(done, unavailable())

    async def exchange(self, connection: AbstractConnection, node: str, ops: list[Op]) -> list[Any]:
        """Run `ops`, hand on the mail that came with them, and return their results."""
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
        now, inbox, results, errors = msgpack.unpackb(reply, raw=True)
        self._clock.set(now, asked_at)
        for parcel in inbox:
            for item in msgpack.unpackb(parcel, raw=True):
                _hand(self._on_mail, item)
        for index, error in errors:
            log.error("The operation %s failed in Redis: %r", ops[index][0], error)
            results[index] = unavailable()
        return list(results)


def _hand_each(waiting: list[Done], results: list[bool] | Refused) -> None:
    for index, done in enumerate(waiting):
        _hand(done, results if isinstance(results, Refused) else results[index])


def _hand(done: Done, result: Any) -> None:
    try:
        done(result)
    except Exception:
        log.exception("A result from Redis could not be handled")
