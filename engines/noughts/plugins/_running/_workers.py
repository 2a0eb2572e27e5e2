"""The worker processes of a pool or a server: which one takes a job, and who is to blame."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from noughts.plugins._errors import (
    CannotResume,
    EngineFailed,
    PluginError,
    VariantFailed,
    WorkerUnavailable,
)
from noughts.plugins._loading._code import is_out_of_date
from noughts.plugins._running._homes import Homes
from noughts.plugins._running._process import Worker, WorkerFailed

_LOG = logging.getLogger("noughts.plugins")

_BUILT_IN_MB = 1024
"""Built-in code has at least this much, since numba needs more than a tight limit allows."""
_MOST_WITH_MEMORY = 128
"""Idle workers that are kept for the games that they remember."""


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
    game: str | None = None
    ask: Callable[[Sequence[int]], str] | None = None
    """For a move: the command that repeats it, given the seeds of the engine's earlier turns."""
    worker: Worker | None = None
    is_withdrawn: bool = False
    is_forgotten: bool = False

    def withdraw(self) -> None:
        self.is_withdrawn = True
        if self.worker:
            # Ending the worker early would cost other games their memory.
            self.worker.withdraw(hurry=self.worker.games <= {self.game})

    @property
    def when(self) -> str:
        if self.ask is None:
            return ""
        game = f" of game {self.game}" if self.game else ""
        return f" on move {len(self.message['history']) + 1}{game}"


class Workers:
    """Runs each job in the process that has its game's memory, or else at once in any other."""

    def __init__(
        self, memory_mb: int, share: int, most_idle: Callable[[], int], log: logging.Logger = _LOG
    ) -> None:
        """`share` is how many jobs of one engine may run at once."""
        self._log = log
        self.memory_mb, self._share, self._most_idle = memory_mb, share, most_idle
        self._groups: dict[Worker, str] = {}
        self._idle: list[Worker] = []
        self._freed = asyncio.Event()
        self._homes = Homes(share)
        self._running: dict[asyncio.Task[Any], Job] = {}
        self._closed = False

    def start(self, job: Job) -> asyncio.Task[Any]:
        """The task raises a `PluginError` if the job fails."""
        if self._closed:
            raise asyncio.CancelledError("The pool has closed.")
        task = asyncio.create_task(self._work(job))
        self._running[task] = job
        task.add_done_callback(self._finished)
        return task

    def forget(self, game: str, engine: str | None = None) -> None:
        """Free what one engine, or each, remembers of the game, and end its programs."""
        self._homes.forget(game, engine)
        for job in self._running.values():
            job.is_forgotten |= job.game == game and engine is None

    def remembered(self) -> list[tuple[str, str]]:
        """Each game and engine whose memory is held."""
        self._homes.forget_idle()
        return list(self._homes.held())

    def occupied(self, engine: str) -> list[str]:
        """The games that the engine cannot move in at once, as their worker is busy."""
        held = self._homes.held().items()
        return [
            game for (game, name), worker in held if name == engine and worker not in self._idle
        ]

    async def aclose(self) -> None:
        self._closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.gather(*map(self._stop, list(self._idle)))

    def _finished(self, task: asyncio.Task[Any]) -> None:
        del self._running[task]
        if not task.cancelled():
            task.exception()  # it has been logged, and its caller may be gone

    async def _work(self, job: Job) -> Any:
        try:
            worker = await self._worker_for(job)
        except OSError as error:
            self._log.error("%s could not be started: %s", job.who, error)
            raise WorkerUnavailable(f"{job.who} could not be started: {error}.") from None
        try:
            job.worker = worker
            result = None if job.is_withdrawn else await worker.run(job.message)
        except WorkerFailed as error:
            failure, printed = _failure(job, error, worker.seeds), worker.take_output()
            await (self._give_back(worker, job) if error.is_unharmed else self._stop(worker))
            if not job.is_withdrawn:
                _log_failure(self._log, job, failure, printed, error.traceback)
            raise failure from None
        except BaseException:
            await self._stop(worker)
            raise
        if printed := worker.take_output():
            self._log.info("%s printed%s:\n%s", job.who, job.when, printed, extra={"gist": printed})
        if job.searches:
            worker.variants.add(job.variant)
        await self._give_back(worker, job)
        return result

    async def _worker_for(self, job: Job) -> Worker:
        while True:
            home = self._homes.worker(job.group, job.game)
            if home and home not in self._idle:
                await self._freed.wait()
                continue
            worker = home or self._least_used(job)
            if worker is None:
                worker = Worker(max(self.memory_mb, _BUILT_IN_MB * job.built_in))
                self._groups[worker] = job.group
                return worker
            if worker.alive:
                self._idle.remove(worker)
                return worker
            await self._stop(worker)

    def _least_used(self, job: Job) -> Worker | None:
        """An idle worker, or `None` if a new one would spread the games over more cores."""
        idle = [worker for worker in reversed(self._idle) if self._groups[worker] == job.group]
        best = min(idle, key=lambda w: (len(w.games), job.variant not in w.variants), default=None)
        may_grow = list(self._groups.values()).count(job.group) < self._share
        return None if best and best.games and job.game and may_grow else best

    async def _give_back(self, worker: Worker, job: Job) -> None:
        job.worker = None
        self._idle.append(worker)
        if job.game:
            self._homes.note(job.group, job.game, worker, bool(job.message["engine"].program))
            if job.is_forgotten:
                self._homes.forget(job.game, None)
        self._wake()
        spare = [worker for worker in self._idle if not worker.games]
        if len(spare) > self._most_idle():
            await self._stop(spare[0])
        elif len(self._idle) - len(spare) > _MOST_WITH_MEMORY + self._share:
            await self._stop(self._idle[0])

    async def _stop(self, worker: Worker) -> None:
        del self._groups[worker]
        if worker in self._idle:
            self._idle.remove(worker)
        for job in self._running.values():
            if job.worker is worker:
                job.worker = None
        self._homes.lose(worker)
        self._wake()
        await worker.stop()

    def _wake(self) -> None:
        self._freed.set()
        self._freed.clear()


def _failure(job: Job, error: WorkerFailed, seeds: Sequence[int]) -> PluginError:
    if error.blame == "variant":
        return VariantFailed(f"The variant {job.variant!r} {error}.")
    # Built-in code fails only for want of memory, a compiler, or a variant with quick hooks.
    is_innocent = error.blame == "machine" or job.built_in
    kind = CannotResume if error.blame == "resume" else EngineFailed
    failure = (WorkerUnavailable if is_innocent else kind)(f"{job.who} {error}.")
    if job.ask and kind is EngineFailed:
        failure.ask = job.ask(seeds)
    return failure


def _log_failure(
    log: logging.Logger, job: Job, failure: PluginError, printed: str, traceback: str
) -> None:
    """The record's `gist` leaves out what differs from one game to the next."""
    gist = "\n".join(filter(None, (str(failure), printed, traceback.rstrip())))
    ask = getattr(failure, "ask", None)
    codes = (source.code for source in (job.message["engine"], job.message["variant"]) if source)
    edited = ", with code that has since been edited" * any(
        map(is_out_of_date, filter(None, codes))
    )
    repeat = f"\nThat was{job.when}{edited}. To repeat it: {ask}" if ask else ""
    level = logging.WARNING if isinstance(failure, CannotResume) else logging.ERROR
    log.log(level, "%s%s", gist, repeat, extra={"gist": gist})
