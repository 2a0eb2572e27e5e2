"""What the sockets deliver in one turn of the loop, handled once all of them have been read.

Reading and deciding each message in turn makes the kernel and the interpreter evict each other
from the processor's caches.
"""

import asyncio
import logging
from typing import Protocol

log = logging.getLogger("noughts.net")

_LARGE = 1024


class _Receiver(Protocol):
    def read(self, data: bytes) -> None: ...
    def drop(self, cause: str) -> None: ...


class Intake:
    def __init__(self) -> None:
        self._waiting: list[tuple[_Receiver, bytes]] = []

    def add(self, receiver: _Receiver, data: bytes) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self.flush)
        self._waiting.append((receiver, data))
        if len(data) > _LARGE:
            self.flush()  # More may follow at once, and a flood must be stopped before it does.

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for receiver, data in waiting:
            try:
                receiver.read(data)
            except Exception:
                log.exception("A connection's input could not be handled")
                receiver.drop("fault")
