"""Everything that one test starts, and ends with it."""

import asyncio
import itertools
import subprocess
from contextlib import AsyncExitStack

from loadtest.rig import Proxy, Redis, Server
from noughts.sdk import connect
from tests.support.forking import Forked
from tests.support.raw import Raw

# No pauses, and deadlines that a busy machine cannot trip. A test of one of them sets its own.
CALM = {
    "engine_pause": 0,
    "engine_time": 20,
    "redis_timeout": 30,
    "node_timeout": 60,
    "first_move_time": 600,
    "absence_time": 600,
    "silence_time": 600,
    "practice_quiet_time": 600,
    "tv_patience": 600,
    "hello_time": 120,
    "no_rate_limits": True,
}
TEMPLATES = 3


class World:
    def __init__(self, folder):
        self._folders = (folder / str(number) for number in itertools.count())
        self._starts = itertools.count()
        self.stack = AsyncExitStack()
        self.servers = []
        self.expects_tracebacks = False

    async def redis(self, *configuration, **options):
        redis = Redis(next(self._folders), *configuration, **options)
        self.stack.callback(redis.kill)
        return await redis.start()

    async def server(self, *flags, redis=None, **settings):
        """A server on `redis` (a `Redis` or a URL), or on its own private one.

        `settings` become NOUGHTS_* variables, and `None` restores a default. `env` adds other
        variables, and `command` names a `noughts` to run from its first import.
        """
        url = getattr(redis, "url", redis)
        server = Server(next(self._folders), *flags, redis=url, **CALM | settings)
        if "command" not in settings:
            server.popen = self._fork
        self.stack.callback(server.kill)
        self.servers.append(server)
        return await server.start()

    def _fork(self, command, **options):
        """No two starts in a world use one template, so its servers share nothing but Redis."""
        number = next(self._starts)
        if number < TEMPLATES:
            return Forked(number, command, **options)
        return subprocess.Popen(command, **options)

    async def two_servers(self, *flags, **settings):
        """A Redis, and two servers on it."""
        redis = await self.redis()
        starts = (self.server(*flags, redis=redis, **settings) for _ in range(2))
        return redis, *await asyncio.gather(*starts)

    async def proxy(self, target):
        proxy = await Proxy(target.port).start()
        self.stack.push_async_callback(proxy.close)
        return proxy

    async def client(self, *targets, **options):
        """An SDK client of a server or a proxy, or of several to fail over between."""
        addresses = [f"127.0.0.1:{target.port}" for target in targets]
        return await self.stack.enter_async_context(connect(addresses, **options))

    async def raw(self, target, *, hello=True, token=None, **options):
        """A bare connection that neither retries nor reconnects."""
        raw = await Raw.open(target.port, **options)
        self.stack.callback(raw.cut)
        if hello:
            await raw.hello(token=token)
        return raw
