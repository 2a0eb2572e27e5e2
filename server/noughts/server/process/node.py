"""One server process, from its start to its last write."""

import asyncio
import signal
import socket
from collections.abc import Callable, Collection
from contextlib import aclosing, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from noughts.plugins._for_server import Recipe
from noughts.protocol import Refused
from noughts.server import metrics
from noughts.server.app import App
from noughts.server.process.file_limit import raise_file_limit, watch_file_limit
from noughts.server.process.gc_tuning import collect_garbage
from noughts.server.process.plugins import served_plugins
from noughts.server.process.watchdog import Watchdog
from noughts.server.settings import Settings
from noughts.server.store.address import Address
from noughts.server.tasks import keep_running

_MEASURE_EVERY = 0.5


class Job(NamedTuple):
    """All that a process needs in order to serve."""

    settings: Settings
    socket: socket.socket
    redis_url: str
    plugins: list[Recipe]
    static: Path
    views: Collection[str]


def stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN or number == signal.SIGTERM:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def run_node(job: Job, stop: asyncio.Event, ready: Callable[[], None]) -> None:
    """Serve until `stop` is set, then drain."""
    settings = job.settings
    address = Address(job.redis_url, settings.redis_timeout)
    plugins = await served_plugins(settings, job.plugins)
    raise_file_limit()
    watchdog, port = Watchdog(settings.variant_time), job.socket.getsockname()[1]
    app = App(settings, address, plugins, watchdog, job.static, job.views, port)
    async with aclosing(app.thinking):
        await app.membership.open()
        async with asyncio.TaskGroup() as group:
            # It recovers from every failure itself. If it does end, the process must too.
            membership = group.create_task(app.membership.run())
            jobs = (*app.jobs, partial(_measure, app), collect_garbage, watch_file_limit)
            running = [group.create_task(keep_running(each)) for each in jobs]
            with suppress(TimeoutError):
                await asyncio.wait_for(app.membership.subscribed(), settings.redis_timeout)
            await app.listener.start(job.socket)
            app.measure()
            ready()
            if settings.solve_at_start:
                app.tasks.spawn(app.thinking.solve_small_games())
            await stop.wait()

            await app.listener.drain(settings.drain_time * 0.8)
            for task in running:
                task.cancel()
            await app.tasks.cancel()
            with suppress(Refused, TimeoutError):
                await asyncio.wait_for(app.membership.leave(), settings.drain_time * 0.2)
            membership.cancel()


async def _measure(app: App) -> None:
    while True:
        due = monotonic() + _MEASURE_EVERY
        await asyncio.sleep(_MEASURE_EVERY)
        metrics.LOOP_LAG.observe(max(0, monotonic() - due))
        app.measure()
