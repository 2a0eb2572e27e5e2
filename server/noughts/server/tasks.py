"""Background work that is neither lost to the garbage collector nor silent when it fails."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from noughts.protocol import Refused

log = logging.getLogger("noughts")


class Tasks:
    """A set of running tasks, cancelled together when the server stops."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """Start `work`. A refusal ends it quietly, because all that is due is tried again."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    async def cancel(self) -> None:
        while running := list(self._running):
            for task in running:
                task.cancel()
            await asyncio.wait(running)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error is not None and not isinstance(error, Refused):
            log.error("A background task failed", exc_info=error)
