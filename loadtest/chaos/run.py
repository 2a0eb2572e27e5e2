"""One run: three servers on one durable Redis, a crowd, and faults until there have been enough."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from loadtest.chaos.crowd import Crowd
from loadtest.chaos.faults import Faults
from loadtest.chaos.ledger import Ledger
from loadtest.rig import Proxy, Redis, Server

_SERVERS = 3


class Plan(NamedTuple):
    seed: int
    tables: int
    faults: int
    moves: int
    seconds: float
    """The run fails if it takes longer."""


class Run(NamedTuple):
    ledger: Ledger
    faults: Counter[str]
    tracebacks: int


async def run(plan: Plan, redis: Redis, folder: Path) -> Run:
    """The seed fixes the faults and their order; the scheduling of real processes is not fixed."""
    ledger, rng = Ledger(), random.Random(plan.seed)
    async with AsyncExitStack() as stack, asyncio.timeout(plan.seconds):

        async def proxy(port: int) -> Proxy:
            started = await Proxy(port).start()
            stack.push_async_callback(started.close)
            return started

        back = await proxy(redis.port)
        settings = {"node_timeout": 2, "engine_pause": 0.1, "engine_time": 30, "widen_time": 2}
        servers = [
            Server(folder / f"server-{number}", "--no-rate-limits", "--redis", back.address)
            for number in range(_SERVERS)
        ]
        for server in servers:
            server.settings |= settings
            stack.callback(server.kill)
        await asyncio.gather(*(server.start() for server in servers))
        fronts = [await proxy(server.port) for server in servers]

        crowd = Crowd([front.address for front in fronts], random.Random(rng.random()), ledger)
        faults = Faults(redis, servers, fronts, back, rng)
        async with asyncio.TaskGroup() as group:
            group.create_task(crowd.run(plan.tables))
            await crowd.seated.wait()
            while faults.done.total() < plan.faults:
                # Faults come by moves, not by time, so that each one meets games in full flow.
                due = len(ledger.acknowledged) + plan.moves // plan.faults
                while len(ledger.acknowledged) < due:
                    await asyncio.sleep(0.02)
                await faults.strike()
            crowd.wind_down()
    return Run(ledger, faults.done, sum(server.log.count("Traceback") for server in servers))
