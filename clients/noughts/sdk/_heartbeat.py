"""Noticing a connection that has gone silent without closing."""

import asyncio
from contextlib import suppress
from time import monotonic

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

_TICK = 0.5
_IDLE = 10.0, 10.0
_ON_THE_CLOCK = 1.5, 3.5
"""The seconds of silence before a ping, and the seconds that its answer may take."""


class Heartbeat:
    def __init__(self) -> None:
        self._times = _IDLE
        self._changed = asyncio.Event()
        self._heard = monotonic()

    def hear(self) -> None:
        """Call this for each message that arrives."""
        self._heard = monotonic()

    def set_pace(self, *, on_the_clock: bool) -> None:
        times = _ON_THE_CLOCK if on_the_clock else _IDLE
        if times != self._times:
            self._times = times
            self._changed.set()

    async def watch(self, socket: ClientConnection) -> None:
        """Ping `socket` whenever it is quiet, and cut it once a ping gets no answer."""
        self.hear()
        while True:
            await self._quiet()
            if not await self._answers(socket):
                socket.transport.abort()
                return

    async def _quiet(self) -> None:
        while (left := self._heard + self._times[0] - monotonic()) > 0:
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._changed.wait()

    async def _answers(self, socket: ClientConnection) -> bool:
        before, waited = self._heard, 0.0
        ping = asyncio.create_task(self._ping(socket))
        try:
            # Ticks are counted instead of seconds. While a program blocks its event loop, the
            # answer lies unread, and all of that time must count as one tick.
            while self._heard == before and waited < self._times[1] and not ping.done():
                await asyncio.wait([ping], timeout=_TICK)
                waited += _TICK
            return self._heard != before
        finally:
            ping.cancel()

    async def _ping(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            await (await socket.ping())
            self.hear()
