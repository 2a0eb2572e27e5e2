"""The worker processes of one pool or server: which are idle, and what a failure is put down to."""

import asyncio
import logging
from dataclasses import dataclass
from typing import Any

from noughts.plugins._errors import EngineFailed, PluginError, VariantFailed, WorkerUnavailable
from noughts.plugins._process import Worker, WorkerFailed

log = logging.getLogger("noughts.plugins")

_BUILT_IN_MB = 1024
"""Built-in code has at least this much, since numba needs more than a tight limit allows."""


@dataclass
class Job:
    who: str
    """The subject of a sentence about its failure."""
    group: str
    """Only jobs of one group share a process."""
    built_in: bool
    searches: bool
    """Whether it leaves its worker with the variant solved, or its search loaded."""
    variant: str
    message: dict[str, Any]
    """What `_worker.py` is sent."""
    worker: Worker | None = None
    is_withdrawn: bool = False

    def withdraw(self) -> None:
        self.is_withdrawn = True
        if self.worker:
            self.worker.withdraw()


class Workers:
    """Runs each job at once, in an idle process or a new one."""

    def __init__(self, memory_mb: int, most_idle: int) -> None:
        self._memory_mb, self._most_idle = memory_mb, most_idle
        self._idle: list[tuple[str, Worker]] = []
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def start(self, job: Job) -> asyncio.Task[Any]:
        """The task raises a `PluginError` if the job fails."""
        if self._closed:
            raise asyncio.CancelledError("The pool has closed.")
        task = asyncio.create_task(self._work(job))
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def close(self) -> None:
        self._closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        idle, self._idle = self._idle, []
        await asyncio.gather(*(worker.stop() for _, worker in idle))

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # it has been logged, and its caller may be gone

    async def _work(self, job: Job) -> Any:
        try:
            worker = await self._worker_for(job)
        except OSError as error:
            log.error("%s could not be started: %s", job.who, error)
            raise WorkerUnavailable(f"{job.who} could not be started: {error}.") from None
        try:
            job.worker = worker
            result = None if job.is_withdrawn else await worker.run(job.message)
        except BaseException as error:
            printed = worker.take_output()
            await worker.stop()
            if not isinstance(error, WorkerFailed):
                raise
            failure = _failure(job, error)
            if not job.is_withdrawn:
                log.error("%s", "\n".join(filter(None, (str(failure), printed, error.traceback))))
            raise failure from None
        finally:
            job.worker = None
        if printed := worker.take_output():
            log.info("%s printed:\n%s", job.who, printed)
        if job.searches:
            worker.variants.add(job.variant)
        self._idle.append((job.group, worker))
        if len(self._idle) > self._most_idle:
            await self._idle.pop(0)[1].stop()
        return result

    async def _worker_for(self, job: Job) -> Worker:
        while idle := [pair for pair in reversed(self._idle) if pair[0] == job.group]:
            found = max(idle, key=lambda pair: job.variant in pair[1].variants)
            self._idle.remove(found)
            if found[1].alive:
                return found[1]
            await found[1].stop()
        return Worker(max(self._memory_mb, _BUILT_IN_MB) if job.built_in else self._memory_mb)


def _failure(job: Job, error: WorkerFailed) -> PluginError:
    if error.blame == "variant":
        return VariantFailed(f"The variant {job.variant!r} {error}.")
    # Built-in code fails only for want of memory, a compiler, or a variant with quick hooks.
    if error.blame == "machine" or job.built_in:
        return WorkerUnavailable(f"{job.who} {error}.")
    return EngineFailed(f"{job.who} {error}.")
