"""Has every client reconnect after a restore, because what it was shown may no longer be so."""

import logging
from collections.abc import Iterable

from noughts.server.bus import Bus
from noughts.server.session import Session
from noughts.server.store.events import LatestRestore

log = logging.getLogger("noughts.store")

_SERVICE_RESTART = 1012


class Restores:
    def __init__(self, connections: Iterable[Session], bus: Bus) -> None:
        self._connections = connections
        self._known: str | None = None
        bus.subscribe(LatestRestore, self._compare)

    def _compare(self, event: LatestRestore) -> None:
        if event.id and self._known not in (None, event.id):
            log.info("The realm was restored from a backup, so every client must reconnect")
            for connection in list(self._connections):
                connection.close(_SERVICE_RESTART, "restored")
        self._known = event.id
