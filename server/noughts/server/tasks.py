"""Background work that is neither lost to the garbage collector nor silent when it fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from noughts.protocol import Refused

log = logging.getLogger("noughts")

_RESTART_PAUSE = 1.0


class Tasks:
    """A set of running tasks, cancelled together when the server stops."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Start `work`. A refusal ends it quietly, because all that is due is tried again."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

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


async def keep_running(job: Callable[[], Awaitable[None]], pause: float = _RESTART_PAUSE) -> None:
    """Run a job that is meant never to end. If it fails, log that and start it again."""
    while True:
        try:
            await job()
        except Exception:
            log.exception("A background job failed, and is started again")
        await asyncio.sleep(pause)


def awaitable(
    then: Callable[[Any], object] | None = None,
) -> tuple[asyncio.Future[Any], Callable[[Any], None]]:
    """A future, and the callback that settles it with a result or a `Refused`.

    `then` turns the result into the future's. It runs within the callback, whereas code after an
    `await` runs a turn of the loop later, when newer results may have been handled.
    """
    future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

    def done(result: Any) -> None:
        try:
            if isinstance(result, Refused):
                raise result
            if then:
                result = then(result)
        except Exception as error:
            if not future.done():
                future.set_exception(error)
                if isinstance(error, Refused):
                    future.exception()  # No warning for a caller who did not wait.
        else:
            if not future.done():
                future.set_result(result)

    return future, done
