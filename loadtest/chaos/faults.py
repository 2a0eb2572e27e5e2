"""What is done to the servers, to Redis and to the connections between."""

import asyncio
import random
from collections import Counter

from loadtest.rig import Proxy, Redis, Server


class Faults:
    def __init__(
        self,
        redis: Redis,
        servers: list[Server],
        fronts: list[Proxy],
        back: Proxy,
        rng: random.Random,
    ) -> None:
        """Clients reach each server through one of `fronts`; all reach Redis through `back`."""
        self._redis = redis
        self._servers = servers
        self._fronts = fronts
        self._back = back
        self._rng = rng
        self.done: Counter[str] = Counter()

    async def strike(self) -> None:
        """One fault, and its repair. Every kind has its turn before any has another."""
        kinds = {
            "server killed": self._kill_server,
            "server frozen": self._freeze_server,
            "server drained": self._drain_server,
            "Redis killed": self._kill_redis,
            "Redis frozen": self._freeze_redis,
            "clients cut off": self._cut_clients,
            "Redis cut off": self._cut_redis,
        }
        kind = min(kinds, key=lambda name: (self.done[name], self._rng.random()))
        await kinds[kind]()
        self.done[kind] += 1

    async def _kill_server(self) -> None:
        server = self._rng.choice(self._servers)
        server.kill()
        await server.start()

    async def _freeze_server(self) -> None:
        server = self._rng.choice(self._servers)
        server.freeze()
        await asyncio.sleep(self._rng.uniform(0.5, 4))
        server.thaw()

    async def _drain_server(self) -> None:
        server = self._rng.choice(self._servers)
        if status := await server.stop():
            raise RuntimeError(f"A server ended with status {status}:\n{server.log}")
        await server.start()

    async def _kill_redis(self) -> None:
        self._redis.kill()
        await asyncio.sleep(self._rng.uniform(0, 1))
        await self._redis.start()

    async def _freeze_redis(self) -> None:
        self._redis.freeze()
        await asyncio.sleep(self._rng.uniform(0.5, 3))
        self._redis.thaw()

    async def _cut_clients(self) -> None:
        self._rng.choice(self._fronts).cut()

    async def _cut_redis(self) -> None:
        """Lose replies, so that writes take effect with nobody knowing, and then cut."""
        self._back.to_client = lambda wire, data: b""
        await asyncio.sleep(0.1)
        self._back.cut()
        self._back.to_client = lambda wire, data: data
