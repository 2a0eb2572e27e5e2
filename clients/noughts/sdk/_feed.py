"""Streams of events for whoever asks for one."""

import asyncio
from typing import Literal

from noughts.protocol.events import Model
from noughts.sdk._reading import SkippedGame


class Connectivity(Model):
    """Among `Client.events()`: the connection was lost, or is back."""

    type: Literal["connectivity"] = "connectivity"
    connected: bool


class Feed:
    """An async iterator that collects from the moment it is made, not from its first use."""

    def __init__(self, with_skipped: bool) -> None:
        self._with_skipped = with_skipped
        self._queue: asyncio.Queue[Model | Exception] = asyncio.Queue()

    def put(self, item: Model | Exception) -> None:
        if self._with_skipped or not isinstance(item, SkippedGame):
            self._queue.put_nowait(item)

    def take_waiting(self) -> list[Model]:
        """The events that have come so far. The feed is not to be used afterwards."""
        waiting = [self._queue.get_nowait() for _ in range(self._queue.qsize())]
        return [item for item in waiting if isinstance(item, Model)]

    def skip_to_last(self, kind: type[Model]) -> None:
        """Drop whatever is waiting ahead of the last event of this kind."""
        waiting = [self._queue.get_nowait() for _ in range(self._queue.qsize())]
        last = max((i for i, item in enumerate(waiting) if isinstance(item, kind)), default=0)
        for item in waiting[last:]:
            self._queue.put_nowait(item)

    def __aiter__(self) -> "Feed":
        return self

    async def __anext__(self) -> Model:
        item = await self._queue.get()
        if isinstance(item, Exception):
            self._queue.put_nowait(item)
            raise item
        return item
