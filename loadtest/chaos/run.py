"""One run: three servers on one durable Redis, games, tournaments, and a number of faults."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from loadtest.chaos.crowd import Crowd
from loadtest.chaos.faults import Faults
from loadtest.chaos.ledger import Ledger
from loadtest.chaos.players import Players
from loadtest.chaos.tournaments import Tournaments, fetch
from loadtest.rig import Proxy, Redis, Server

_SERVERS = 3
_SETTINGS = {
    "node_timeout": 2,
    "engine_pause": 0.1,
    "engine_time": 30,
    "widen_time": 2,
    "first_move_time": 4,
    "tournament_wait": 1,
}
_MOST_ENTRANTS = 36
"""With an engine and an absentee, they fit on the first page of the standings."""
_LAST_FAULTS = 6
"""No tournament is made during these, so that the last ones end at about the time the run does."""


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
        servers = [
            Server(folder / f"server-{number}", "--no-rate-limits", "--redis", back.address)
            for number in range(_SERVERS)
        ]
        for server in servers:
            server.settings |= _SETTINGS
            stack.callback(server.kill)
        await asyncio.gather(*(server.start() for server in servers))
        fronts = [await proxy(server.port) for server in servers]

        faults = Faults(redis, servers, fronts, back, rng)
        addresses = [front.address for front in fronts]
        await _play(plan, addresses, faults, ledger, random.Random(rng.random()))
    return Run(ledger, faults.done, sum(server.log.count("Traceback") for server in servers))


async def _play(
    plan: Plan, addresses: list[str], faults: Faults, ledger: Ledger, rng: random.Random
) -> None:
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        players = Players(addresses, rng, ledger, stack, group)
        crowd, tournaments = Crowd(players, rng), Tournaments(players, rng, ledger)
        await crowd.seat(plan.tables)
        await tournaments.seat(min(max(8, plan.tables // 10), _MOST_ENTRANTS))
        reader = await stack.enter_async_context(players.connect())
        playing = group.create_task(crowd.run())
        holding = group.create_task(tournaments.run(patience=min(300, plan.seconds / 2)))
        for left in range(plan.faults, 0, -1):
            if left <= _LAST_FAULTS:
                tournaments.wind_down()
            # Faults come by moves, not by time, so that each one meets games in full flow.
            due = len(ledger.acknowledged) + plan.moves // plan.faults
            while len(ledger.acknowledged) < due:
                await asyncio.sleep(0.02)
            await faults.strike()
        tournaments.wind_down()
        playing.cancel()
        await holding
        await players.finish()
        for log in ledger.tournaments:
            await fetch(reader, log, ledger)
