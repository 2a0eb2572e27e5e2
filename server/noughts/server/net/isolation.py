"""Sends clients away from a server that has lost Redis, if they have another to go to.

Without Redis a server cannot tell whether the others have lost it too. If they have not, they count
it as dead after `node_timeout`, and its players' clocks run with nobody there. If they have,
closing costs each client only a reconnection, while all clocks stand still.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from time import monotonic

from noughts.protocol import Refused
from noughts.server.settings import Settings

log = logging.getLogger("noughts.net")

_POLL = 0.5


class Isolation:
    def __init__(
        self,
        settings: Settings,
        count_nodes: Callable[[], Awaitable[int]],
        send_away: Callable[[], int],
    ) -> None:
        self._settings = settings
        self._count_nodes = count_nodes
        self._send_away = send_away

    async def run(self) -> None:
        has_others, heard_at = False, monotonic()
        while True:
            try:
                # This server's own workers share its port and its way to Redis.
                has_others = await self._count_nodes() > self._settings.workers
                heard_at = monotonic()
            except Refused:
                is_late = monotonic() - heard_at >= self._settings.node_timeout
                if has_others and is_late and (count := self._send_away()):
                    log.warning("Closed %d connections, so that they try another server", count)
            await asyncio.sleep(_POLL)
