"""python -m loadtest.data [--games N ...]

Fills a realm, then runs an export, a backup and a restore while rated games are played in it.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack, nullcontext, suppress
from pathlib import Path

import psutil
import redis.asyncio
from msgspec.structs import replace

from loadtest.rig import Redis, Server
from loadtest.rig.server import NOUGHTS
from noughts.plugins import Registry
from noughts.protocol import commands
from noughts.sdk import Client, TimeControl, connect
from noughts.server.codes import new_code
from noughts.server.game.model import Clock, Game, Seat
from noughts.server.game.moves import move
from noughts.server.game.positions import Positions
from noughts.server.game.starts import Origin, new_game
from noughts.server.store.records import pack

_PLAYERS = 20
_THINK = 0.04
_GAMES_EACH = 10
_KEEP = 90 * 86_400
_PREFIX = "{noughts}:"


def random_games(count: int, rng: random.Random) -> list[Game]:
    """Finished, with a clock, and one in four of them on a larger board."""
    variants = {name: plugin.variant for name, plugin in Registry.load().variants.items()}
    positions, games = Positions(variants.get, nullcontext()), []
    seats = Seat("x", "X", "human"), Seat("o", "O", "human")
    for number in range(count):
        variant = "classic" if number % 4 else "four-in-a-row"
        game = new_game(Origin("g", 0), variant, "match", seats, 0, Clock.new(600_000, 0))
        while not game.end:
            position, now = positions.of(game), game.moved_at + rng.randrange(5000)
            x, y, mark = rng.choice(position.legal)
            command = commands.Move(game=game.id, seq=game.seq, x=x, y=y, mark=mark)
            game = move(game, position, seats[game.turn].id, command, now).game
        games.append(game)
    return games


async def fill(url: str, count: int) -> None:
    """Store that many games, with their players' hashes, histories and ranks."""
    rng, now = random.Random(0), int(time.time())
    templates = random_games(400, rng)
    seats = [Seat(new_code(), f"Player {i}", "human", 1500) for i in range(count // _GAMES_EACH)]
    async with redis.asyncio.from_url(url) as client, client.pipeline(False) as pipe:
        for seat in seats:
            pipe.hset(f"{_PREFIX}player:{seat.id}", mapping={"name": seat.name, "kind": "human"})
            pipe.zadd(f"{_PREFIX}ranks:classic:people", {seat.id: rng.uniform(1000, 2000)})
        for number in range(count):
            first, second = rng.sample(seats, 2)
            game = rng.choice(templates)
            game = replace(game, id=new_code(), started=now - number, seats=(first, second))
            pipe.set(f"{_PREFIX}game:{game.id}", pack(game), ex=_KEEP)
            for player in game.players:
                pipe.zadd(f"{_PREFIX}history:{player}", {game.id: game.started * 10**6})
            if len(pipe) > 3000:
                await pipe.execute()
        await pipe.execute()


async def _play(client: Client, latencies: list[float]) -> None:
    while True:
        game = await client.seek("classic", clock=TimeControl(initial=600))
        async for state in game.turns():
            await asyncio.sleep(random.uniform(0, _THINK))
            sent = time.perf_counter()
            await game.move(*random.choice(state.legal))
            latencies.append(time.perf_counter() - sent)


async def _run(*arguments: str | Path) -> int:
    """Run `noughts`, and return the most memory that it was seen to hold."""
    quiet = asyncio.subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(NOUGHTS, *arguments, stdout=quiet)
    watched, peak = psutil.Process(process.pid), 0
    while process.returncode is None:
        await asyncio.sleep(0.02)
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, watched.memory_info().rss)
    if process.returncode:
        raise SystemExit(f"noughts {arguments[0]} failed")
    return peak


async def _measure(count: int, folder: Path) -> None:
    store, latencies = Redis(folder / "redis"), list[float]()
    games, backup, where = folder / "games.jsonl", folder / "backup", ("--redis", store.url)

    async def row(name: str, job: Awaitable[int], file: Path | None = None) -> None:
        latencies.clear()
        began, peak = time.perf_counter(), await job
        seconds, cuts = (
            time.perf_counter() - began,
            statistics.quantiles(latencies, n=100, method="inclusive"),
        )
        sizes = (
            f"{size / 1e6:.1f}" if size else "" for size in (peak, file and file.stat().st_size)
        )
        moves = (f"{1000 * each:.1f}" for each in (cuts[49], cuts[98], max(latencies)))
        print(f"| {count:,}", name, f"{seconds:.1f}", *sizes, *moves, sep=" | ", end=" |\n")

    async with AsyncExitStack() as stack:
        stack.callback(store.kill)
        await fill((await store.start()).url, count)
        server = Server(folder / "server", "--no-rate-limits", *where, widen_time=0.1)
        stack.callback(server.kill)
        await server.start()
        clients = [await stack.enter_async_context(connect(server.ws)) for _ in range(_PLAYERS)]
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(_play(client, latencies)) for client in clients]
            await row("Nothing", asyncio.sleep(5, 0))
            await row("Export", _run("export", games, *where), games)
            await row("Backup", _run("admin", "backup", backup, *where), backup)
            await row("Restore beside it", _run("admin", "restore", backup, *where, "--realm", "b"))
            for task in playing:
                task.cancel()
    with games.open("rb") as file:
        if (lines := sum(b'"name":"Player ' in line for line in file)) != count:
            raise SystemExit(f"The export has {lines:,} of the {count:,} games.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="What an export and a backup cost a live realm.")
    parser.add_argument("--games", type=int, nargs="+", default=[10_000, 100_000])
    counts = parser.parse_args().games
    print("| Games | Job | Seconds | Peak MB | File MB | Move p50 ms | p99 | Longest |")
    print("|---|---|---|---|---|---|---|---|")
    for count in counts:
        with tempfile.TemporaryDirectory(prefix="noughts-data-") as scratch:
            asyncio.run(_measure(count, Path(scratch)))
