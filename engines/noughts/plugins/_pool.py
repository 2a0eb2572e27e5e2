"""Engines, hints and the solver, run in worker processes."""

import asyncio
import logging
import os
from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple, Self

from noughts.ai import Analysis, Hint, JudgedMove, Value
from noughts.plugins._errors import EngineFailed, VariantFailed
from noughts.plugins._process import Worker, WorkerFailed
from noughts.plugins._registry import Registry
from noughts.plugins._turns import Turns
from noughts.rules import Move

log = logging.getLogger("noughts.plugins")

# Built-in code shares its workers, and so their solved games. Any other engine has its own, so
# that what it leaks or patches cannot be blamed on another.
_SHARED = ""


class Reply(NamedTuple):
    """An engine's legal move, and the seconds that it thought."""

    move: Move
    seconds: float


class Pool:
    """Long-lived workers, started when first needed. Use it with `async with`.

    An engine has `seconds` for a move and `memory_mb` for its process. At most `size` jobs run at
    once. Every method takes registered names and the moves played so far, raises `EngineFailed` or
    `VariantFailed` on trouble, and is safe to cancel.
    """

    def __init__(
        self, registry: Registry, *, seconds: float, memory_mb: int, size: int | None = None
    ) -> None:
        size = min(max((os.cpu_count() or 1) + 1, 3), 16) if size is None else size
        if not (0 < seconds < inf and memory_mb > 0 and size > 0):
            raise ValueError("A pool's seconds, memory_mb and size must all be above zero.")
        self._registry, self._seconds, self._memory_mb = registry, seconds, memory_mb
        self._turns = Turns(size)
        self._most_idle = size + len(registry.engines)
        self._idle: list[tuple[str, Worker]] = []
        self._jobs: set[asyncio.Task[Any]] = set()
        self._unsolvable: set[str] = set()
        self._closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._closed = True
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        idle, self._idle = self._idle, []
        await asyncio.gather(*(worker.stop() for _, worker in idle))

    async def move(
        self,
        engine: str,
        variant: str,
        history: Sequence[Move],
        seed: int,
        *,
        seconds: float | None = None,
    ) -> Reply:
        """Ask an engine for its move, in `seconds` or the pool's time. `seed` seeds `ctx.rng`."""
        source = self._registry.engine(engine)._source
        job = {"task": "move", "engine": source, "seed": seed, "seconds": seconds}
        crew = _SHARED if source.built_in else engine
        move, took = await self._run(f"The engine {engine!r}", crew, job, variant, history)
        return Reply(Move(*move), took)

    async def hint(self, variant: str, history: Sequence[Move]) -> Hint:
        """A best move for the seat to move, and why."""
        move, reason, text = await self._run(
            "The hint", _SHARED, {"task": "hint"}, variant, history
        )
        return Hint(Move(*move), reason, text)

    async def value(self, variant: str, history: Sequence[Move]) -> Value | None:
        """How the game ends with best play, or `None` if the variant is too large to solve."""
        value = await self._solve("value", variant, history)
        return None if value is None else Value(*value)

    async def analyse(self, variant: str, history: Sequence[Move]) -> Analysis | None:
        """The verdict on each move, or `None` if the variant is too large to solve."""
        if (analysis := await self._solve("analyse", variant, history)) is None:
            return None
        start, moves, losing_move = analysis
        judged = tuple(
            JudgedMove(Move(*move), Value(*value), tuple(Move(*m) for m in best), verdict)
            for move, value, best, verdict in moves
        )
        return Analysis(Value(*start), judged, losing_move)

    async def _solve(self, task: str, variant: str, history: Sequence[Move]) -> Any:
        if variant in self._unsolvable:
            return None
        result = await self._run("The solver", _SHARED, {"task": task}, variant, history)
        if result is None:
            self._unsolvable.add(variant)
        return result

    async def _run(
        self, who: str, crew: str, job: dict[str, Any], variant: str, history: Sequence[Move]
    ) -> Any:
        source = self._registry.variant(variant)._source
        seconds = job.get("seconds") or self._seconds
        job |= {"variant": source, "history": list(history), "seconds": seconds}
        await self._turns.take(who, variant)
        if self._closed:
            self._turns.give_back(who)
            raise asyncio.CancelledError("The pool has closed.")

        def finished(task: asyncio.Task[Any]) -> None:
            self._jobs.discard(task)
            self._turns.give_back(who)
            if not task.cancelled():
                task.exception()  # it has been logged, and its caller may be gone

        # A job outlives a cancelled caller: it has a deadline, and its worker is worth keeping.
        task = asyncio.create_task(self._work(who, crew, job, variant))
        self._jobs.add(task)
        task.add_done_callback(finished)
        await asyncio.wait([task])
        return task.result()

    async def _work(self, who: str, crew: str, job: dict[str, Any], variant: str) -> Any:
        try:
            worker = await self._worker_for(crew)
        except OSError as error:
            log.error("%s could not be started: %s", who, error)
            raise EngineFailed(f"{who} could not be started: {error}.") from None
        try:
            result = await worker.run(job)
        except BaseException as error:
            printed = worker.take_output()
            await worker.stop()
            if not isinstance(error, WorkerFailed):
                raise
            failure = (
                VariantFailed(f"The variant {variant!r} {error}.")
                if error.in_variant
                else EngineFailed(f"{who} {error}.")
            )
            log.error("%s", "\n".join(filter(None, (str(failure), printed, error.traceback))))
            raise failure from None
        if printed := worker.take_output():
            log.info("%s printed:\n%s", who, printed)
        self._idle.append((crew, worker))
        if len(self._idle) > self._most_idle:
            await self._idle.pop(0)[1].stop()
        return result

    async def _worker_for(self, crew: str) -> Worker:
        # The one used last is the likeliest to have solved the game already.
        while found := next((pair for pair in reversed(self._idle) if pair[0] == crew), None):
            self._idle.remove(found)
            if found[1].alive:
                return found[1]
            await found[1].stop()
        return Worker(self._memory_mb)
