"""`noughts serve`: a port, a Redis, and one or more processes between them."""

import logging
from collections.abc import Callable, Collection
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path

import uvloop

from noughts.server.net.addresses import local_url, shared_url
from noughts.server.net.listener import bind
from noughts.server.process import logs
from noughts.server.process.node import Job, run_node, stop_on_signals
from noughts.server.process.plugins import checking_folder, load_registry
from noughts.server.process.private_redis import private_redis
from noughts.server.process.workers import run_workers
from noughts.server.settings import Settings
from noughts.server.store.address import Address
from noughts.server.store.checks import check_redis

log = logging.getLogger("noughts")


def serve(
    settings: Settings,
    static: Path,
    views: Collection[str],
    on_fetch: Callable[[Path], None] | None,
    on_ready: Callable[[str], None] | None,
) -> None:
    """Serve until a signal says to stop. Raises `StartError` if that cannot begin."""
    logs.configure(settings)
    uvloop.run(_serve(settings, static, views, on_fetch, on_ready))


async def _serve(
    settings: Settings,
    static: Path,
    views: Collection[str],
    on_fetch: Callable[[Path], None] | None,
    on_ready: Callable[[str], None] | None,
) -> None:
    stop = stop_on_signals()
    with bind(settings.host, settings.port) as sock:
        host, port = sock.getsockname()[:2]
        url = local_url(host, port)

        def ready() -> None:
            lines = [f"Noughts is ready at {url}"]
            if shared := shared_url(settings, port):
                lines.append(f"Others can join at {shared}")
            if settings.log_format == "json":
                for line in lines:
                    log.info("%s", line)
            else:
                print("\n".join(lines), flush=True)
            if on_ready:
                on_ready(url)

        redis: AbstractAsyncContextManager[str] = (
            nullcontext(settings.redis.get_secret_value())
            if settings.redis
            else private_redis(settings, on_fetch)
        )
        registry = load_registry(settings)
        async with checking_folder(settings, registry, stop), redis as redis_url:
            if settings.redis:
                await check_redis(Address(redis_url, settings.redis_timeout), settings)
            else:
                log.info("Games are kept in %s", settings.data_dir)
            run = run_node if settings.workers == 1 else run_workers
            await run(Job(settings, sock, redis_url, registry._recipes, static, views), stop, ready)
    log.info("Stopped")
