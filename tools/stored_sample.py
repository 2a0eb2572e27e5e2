"""Write a sample of what this release stores, for later releases' tests to open.

Usage: python -m tools.stored_sample tests/storage/format-N.json
Run it once for each new format, and never again for a released one.
"""

import asyncio
import base64
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from loadtest.rig import Redis, Server
from noughts.sdk import Client, Game, TimeControl, connect

_PASSWORD = "a sample's password"
_READS = {
    b"string": ("SET", "GET"),
    b"hash": ("HSET", "HGETALL"),
    b"set": ("SADD", "SMEMBERS"),
    b"list": ("RPUSH", "LRANGE", 0, -1),
    b"zset": ("ZADD", "ZRANGE", 0, -1, "WITHSCORES"),
}


async def play(sides: list[Game], *cells: tuple[int, int]) -> Game:
    for cell in cells:
        mover = next(side for side in sides if side.my_turn)
        await mover.move(*cell)
        for side in sides:
            await side.until(lambda state, seq=mover.state.seq: state.seq >= seq)  # type: ignore[misc]
    return sides[0]


async def make_games(ada: Client, zoe: Client) -> dict[str, Game]:
    win = (0, 0), (0, 1), (1, 0), (1, 1), (2, 0)
    rated = list(await asyncio.gather(ada.seek(), zoe.seek()))
    games = {"rated": await play(rated, *win)}
    games["one screen"] = await play([await ada.create("misere", "self")], *win)
    games["undone"] = await games["one screen"].undo()
    timed = await ada.create(clock=TimeControl(initial=3600, increment=2))
    both = [timed, await zoe.join(timed.invite or "")]
    await timed.until(lambda state: state.status == "playing")
    games["timed"] = await play(both, *win[:2])
    games["waiting"] = await ada.create("wild", private=True)
    games["computer"] = await play([await ada.create("ultimate", engine="easy")], (4, 4))
    return games


async def make_moving_games(zoe: Client) -> dict[str, Game]:
    """Two games of morris: one with a mark lifted, and one drawn by repetition."""
    placed = (0, 0), (1, 0), (2, 0), (0, 1), (1, 2), (2, 1)
    there_and_back = (1, 2), (0, 2), (2, 1), (2, 2), (0, 2), (1, 2), (2, 2), (2, 1)
    lifted, drawn = [await zoe.create("morris", "self") for _ in range(2)]
    return {
        "lifted": await play([lifted], *placed, *there_and_back[:3]),
        "drawn": await play([drawn], *placed, *there_and_back * 2),
    }


async def make_contest(cy: Client) -> str:
    """Registers Cy, and returns the id of a tournament that is in its first game."""
    await cy.register("Cy", _PASSWORD)
    clock = TimeControl(initial=3600)
    cup = await cy.create_tournament("Cup", "swiss", "notakto", clock=clock, engines=["hard"])
    await cup.join()
    await cup.start()
    await cup.until(lambda state: any(row.game for row in state.standings))
    return cup.id


async def dump(redis: Redis) -> list[list[str]]:
    """Commands that rebuild the realm on any Redis, with their values in base64 and no expiry."""
    commands = []
    for name in await redis.keys():
        key = f"{{noughts}}:{name}"
        write, read, *more = _READS[await redis.call("TYPE", key)]
        found = await redis.call(read, key, *more)
        if isinstance(found, dict):
            found = [part for pair in found.items() for part in pair]
        values = [found] if isinstance(found, bytes) else list(found)
        ordered = values[::-1] if write == "ZADD" else values
        commands.append([str(write), key, *(base64.b64encode(value).decode() for value in ordered)])
    return commands


async def main(folder: Path) -> dict[str, Any]:
    redis = Redis(folder / "redis")
    server = Server(folder / "server", redis=redis.url, engine_pause=60)
    try:
        await redis.start()
        await server.start()
        async with connect(server.url, name="Ada") as ada, connect(server.url, name="Zoë") as zoe:
            games = await make_games(ada, zoe) | await make_moving_games(zoe)
            async with connect(server.url) as cy:
                tournament = await make_contest(cy)
                server.kill()
        return {
            "tokens": [ada.token, zoe.token],
            "account": {"name": "Cy", "password": _PASSWORD},
            "tournament": tournament,
            "invite": games["waiting"].invite,
            "games": {name: game.state.model_dump() for name, game in games.items()},
            "commands": await dump(redis),
        }
    finally:
        server.kill()
        redis.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sample = asyncio.run(main(Path(scratch)))
    lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in sample.items())
    Path(sys.argv[1]).write_text("{\n" + ",\n".join(lines) + "\n}\n")
