"""Pub/sub, used only to learn early that the inbox has mail.

The mail itself comes with the reply to the next call, so a ring that is lost, repeated or late
costs at most the wait until the next heartbeat.
"""

import asyncio
import logging
from collections.abc import Callable

from noughts.server.store.address import FAILURES, Address
from noughts.server.store.failures import explain, is_denial
from noughts.server.store.repeats import Repeats

log = logging.getLogger("noughts.store")

_SILENCE = 3.0
"""Every heartbeat pings the bell, so this long without a sound means that it is broken."""
_RETRY = 0.5


class Doorbell:
    def __init__(self, address: Address, ring: Callable[[], None]) -> None:
        self._address = address
        self._ring = ring
        self._denials = Repeats()
        self.working = asyncio.Event()

    async def listen(self, channel: str) -> None:
        """Stay subscribed until cancelled."""
        try:
            while True:
                try:
                    await self._subscribe(channel)
                except FAILURES as error:
                    if is_denial(error):
                        if self._denials.is_news(str(error)):
                            log.warning("Cannot subscribe to Redis: %s", explain(error))
                    elif self.working.is_set():
                        log.warning("Redis pub/sub went silent; subscribing again")
                    self.working.clear()
                await asyncio.sleep(_RETRY)
        finally:
            self.working.clear()

    async def _subscribe(self, channel: str) -> None:
        async with self._address.connected(channel) as connection:
            await connection.send_command("SSUBSCRIBE", channel)
            loop, heard = asyncio.get_running_loop(), -_SILENCE
            async with asyncio.timeout(_SILENCE) as silence:
                while True:
                    if (await connection.read_response())[-1] != b"ping":
                        self._ring()
                    if loop.time() > heard + _RETRY:  # A timer for each ring would cost more.
                        heard = loop.time()
                        silence.reschedule(heard + _SILENCE)
                        self.working.set()
