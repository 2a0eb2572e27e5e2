"""A durable Redis on a loopback port."""

from pathlib import Path
from typing import Any, Self

import redis.asyncio
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from loadtest.rig.process import Process, free_port
from noughts.server.process.redis_program import find_redis


class Redis(Process):
    def __init__(self, folder: Path, *configuration: str, sentinel: bool = False) -> None:
        """`configuration` is extra lines of redis.conf."""
        super().__init__(folder)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._arguments = ["redis.conf", *(["--sentinel"] if sentinel else [])]
        durable = [] if sentinel else ["appendonly yes", "appendfsync always", 'save ""']
        lines = ["bind 127.0.0.1", f"port {self.port}", *durable, *configuration]
        (folder / "redis.conf").write_text("\n".join(lines) + "\n")

    async def start(self) -> Self:
        await self.launch([await redis_program(), *self._arguments], self._answers)
        return self

    async def call(self, *command: Any) -> Any:
        """Run one command on a connection of its own."""
        retry = Retry(NoBackoff(), 0)
        async with redis.asyncio.Redis(
            host="127.0.0.1", port=self.port, protocol=2, retry=retry
        ) as client:
            return await client.execute_command(*command)  # type: ignore[no-untyped-call]

    async def keys(self, realm: str = "noughts") -> list[str]:
        """The realm's keys, without its prefix."""
        found = await self.call("KEYS", f"{{{realm}}}:*")
        return sorted(key.decode().partition("}:")[2] for key in found)

    async def _answers(self) -> bool:
        try:
            await self.call("PING")
        except redis.AuthenticationError:
            pass
        except redis.ConnectionError:
            return False
        return True


async def redis_program() -> str:
    """The path of the Redis that `noughts serve` would run, fetched if there is none."""
    return await find_redis(may_fetch=True)
