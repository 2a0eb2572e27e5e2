"""Sends clients away from a server that has lost Redis, if they have another to go to.

Without Redis a server cannot tell whether the others have lost it too. If they have not, they count
it as dead after `node_timeout`, and its players' clocks run with nobody there. If they have,
closing costs each client only a reconnection, while all clocks stand still.
"""

import asyncio
import logging
from collections.abc import Callable

from noughts.server.settings import Settings

log = logging.getLogger("noughts.net")

_POLL = 0.5


class Isolation:
    def __init__(
        self,
        settings: Settings,
        count_nodes: Callable[[Callable[[int], None]], None],
        send_away: Callable[[], int],
    ) -> None:
        self._settings = settings
        self._count_nodes = count_nodes
        self._send_away = send_away
        self._has_others = False
        self._silence = 0.0
        """Counted in polls, so that a process which stood still has the time to join again."""

    async def run(self) -> None:
        while True:
            self._count_nodes(self._heard)
            await asyncio.sleep(_POLL)
            self._silence += _POLL
            is_late = self._silence >= self._settings.node_timeout
            if self._has_others and is_late and (count := self._send_away()):
                log.warning("Closed %d connections, so that they try another server", count)

    def _heard(self, nodes: int) -> None:
        # This server's own workers share its port and its way to Redis.
        self._has_others, self._silence = nodes > self._settings.workers, 0.0
