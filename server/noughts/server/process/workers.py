"""Several server processes on one listening socket, each replaced if it dies."""

import asyncio
import logging
import multiprocessing
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

import uvloop
from prometheus_client import multiprocess

from noughts.server.errors import StartError
from noughts.server.process import logs
from noughts.server.process.node import Job, run_node, stop_on_signals

log = logging.getLogger("noughts")

_RESPAWN_PAUSE = 1.0


async def run_workers(job: Job, stop: asyncio.Event, ready: Callable[[], None]) -> None:
    with tempfile.TemporaryDirectory(prefix="noughts-metrics-") as folder:
        # Read by prometheus_client when each worker imports it.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        workers = [_Worker(job) for _ in range(job.settings.workers)]
        keepers: list[asyncio.Task[None]] = []
        try:
            for error in await asyncio.gather(*(worker.start() for worker in workers)):
                if error:
                    raise StartError(error)
            ready()
            keepers = [asyncio.create_task(worker.keep()) for worker in workers]
            await stop.wait()
        finally:
            for keeper in keepers:
                keeper.cancel()
            job.socket.close()
            await asyncio.gather(*keepers, return_exceptions=True)
            await asyncio.gather(*(worker.stop() for worker in workers))


class _Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._process: BaseProcess

    async def start(self) -> str | None:
        """Returns why it could not, if so."""
        context = multiprocessing.get_context("spawn")
        report, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(self._job, theirs))
        self._process.start()
        theirs.close()
        with report:
            await _readable(report.fileno())
            try:
                error: str | None = report.recv()
            except EOFError:
                return "A worker died while it was starting."
        return error

    async def keep(self) -> None:
        while True:
            await self._reap()
            process = self._process
            log.warning(
                "Worker %s ended with status %s; replacing it", process.pid, process.exitcode
            )
            if error := await self.start():
                log.error("%s", error)
                await asyncio.sleep(_RESPAWN_PAUSE)

    async def stop(self) -> None:
        self._process.terminate()
        try:
            await asyncio.wait_for(self._reap(), self._job.settings.drain_time + 1)
        except TimeoutError:
            self._process.kill()

    async def _reap(self) -> None:
        while self._process.exitcode is None:
            await asyncio.sleep(0.05)
        multiprocess.mark_process_dead(self._process.pid)  # type: ignore[no-untyped-call]


async def _readable(descriptor: int) -> None:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(descriptor)


def _work(job: Job, report: Connection) -> None:
    def tell(error: str | None) -> None:
        with suppress(BrokenPipeError):  # The supervisor has died or is stopping.
            report.send(error)

    async def serve() -> None:
        stop = stop_on_signals()
        parent = multiprocessing.parent_process()
        assert parent is not None
        orphaned = asyncio.create_task(_readable(parent.sentinel))
        orphaned.add_done_callback(lambda _: stop.set())
        await run_node(job, stop, lambda: tell(None))

    logs.configure(job.settings)
    try:
        uvloop.run(serve())
    except StartError as error:
        tell(str(error))
