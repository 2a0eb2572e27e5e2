"""The time from a seek to its game, while many others wait in the same pool."""

import asyncio
import resource
import time
from pathlib import Path

import msgpack
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from loadtest.rig import Redis, Server
from noughts import sdk
from noughts.protocol import MSGPACK

_PAIRINGS = 1000
_APART = 200
"""Rating points between those who wait: out of each other's reach, as the window never widens."""


async def measure(
    command: tuple[str, ...], folder: Path, waiting: int, seconds: float
) -> tuple[list[float], float]:
    """The milliseconds of each pairing, and the share of a core that mere waiting costs."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    redis = Redis(folder / "redis")
    server = Server(
        folder / "server", "--no-rate-limits", command=command, redis=redis.url, widen_time=10**8
    )
    sockets: list[ClientConnection] = []
    try:
        await redis.start()
        await server.start()
        for first in range(0, waiting, 100):
            sockets += await _wait(redis, server, range(first, first + 100))
        processes = [psutil.Process(process.pid) for process in (server, redis)]
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        await asyncio.sleep(seconds)
        idle = (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / seconds
        if (left := await server.metric("noughts_seekers")) != waiting:
            raise RuntimeError(f"{left} are waiting, not {waiting}")
        async with sdk.connect(server.url) as one, sdk.connect(server.url) as two:
            return [await _pair(one, two) for _ in range(_PAIRINGS)], idle
    finally:
        for socket in sockets:
            socket.transport.abort()
        server.kill()
        redis.kill()


async def _wait(redis: Redis, server: Server, numbers: range) -> list[ClientConnection]:
    async def ask(socket: ClientConnection, **command: object) -> dict[str, dict[str, str]]:
        await socket.send(MSGPACK.encode(command | {"id": 1}))
        return dict(MSGPACK.decode(await socket.recv(decode=False)))

    sockets, writes = [], []
    for number in numbers:
        protocols = [Subprotocol(MSGPACK.subprotocol)]
        socket = await connect(server.ws, subprotocols=protocols, proxy=None, ping_interval=None)
        player = (await ask(socket, type="hello"))["player"]["id"]
        sockets.append(socket)
        writes += [f"{{noughts}}:player:{player}", _stored_rating(2000 + _APART * number)]
    script = "for i = 1, #ARGV, 2 do redis.call('HSET', ARGV[i], 'rating:classic', ARGV[i + 1]) end"
    await redis.call("EVAL", script, 0, *writes)
    await asyncio.gather(*(ask(socket, type="seek", variants=["classic"]) for socket in sockets))
    return sockets


def _stored_rating(points: int) -> bytes:
    """The rating record of docs/storage.md, for a player with no games."""
    return msgpack.packb([points, 350.0, 0.06, 0, 0, 0, 0])


async def _pair(one: sdk.Client, two: sdk.Client) -> float:
    began = time.perf_counter()
    games = await asyncio.gather(one.seek(), two.seek())
    took = time.perf_counter() - began
    await games[0].resign()
    await games[1].finished()
    return took * 1000
