"""An operator's orders without the cost of a process for each, and accounts to give them about."""

import asyncio
import json

from loadtest.rig.server import NOUGHTS
from noughts.server.admin import players
from noughts.server.admin.realm import open_realm
from noughts.server.settings import Settings
from tests.support.playing import X_WINS, raw_friends

PASSWORD = "correct horse"


def settings_of(server):
    return Settings(redis=server.settings.get("redis"), data_dir=server.settings["data_dir"])


async def order(server, function, *arguments, about=None):
    """Call a function of `noughts.server.admin`, with the player who is typed as `about` first."""
    async with open_realm(settings_of(server)) as realm:
        person = [await players.identify(realm, about)] if about is not None else []
        return await function(realm, *person, *arguments)


async def admin(server, *words):
    """The real command: its status, its output (decoded with `--json`) and its errors."""
    url = server.settings.get("redis")
    where = ("--redis", url) if url else ("--data-dir", str(server.settings["data_dir"]))
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        NOUGHTS, "admin", *words, *where, stdin=asyncio.subprocess.DEVNULL, **pipes
    )
    out, errors = (data.decode() for data in await process.communicate())
    return process.returncode, json.loads(out) if out and "--json" in words else out, errors


async def guest(world, server, name, **fields):
    raw = await world.raw(server, hello=False)
    await raw.hello(name=name, **fields)
    return raw


async def account(world, server, name, **fields):
    raw = await guest(world, server, name, **fields)
    await raw.ok("register", name=name, password=PASSWORD)
    return raw


async def rated(first, second, cells=X_WINS):
    """The id of a rated game between two raw clients, after these moves."""
    game = await raw_friends(first, second, rated=True)
    await play_out(game, (first, second), cells)
    return game


async def play_out(game, clients, cells, **fields):
    state = await clients[0].state(game, status="playing")
    for x, y in cells:
        [mover] = [each for each in clients if each.id == state["seats"][state["turn"]]["id"]]
        await mover.ok("move", game=game, seq=state["seq"], x=x, y=y, **fields)
        state = await clients[0].state(game, seq=state["seq"] + 1)


async def everything_in(redis):
    """Every key and value of the realm, as one string. Mail is left out: it goes with its node."""
    reads = {
        b"string": ("GET",),
        b"hash": ("HGETALL",),
        b"list": ("LRANGE", 0, -1),
        b"set": ("SMEMBERS",),
        b"zset": ("ZRANGE", 0, -1),
    }
    found = []
    for key in await redis.call("KEYS", "*"):
        if b":inbox:" not in key and (read := reads.get(await redis.call("TYPE", key))):
            found.append((key, await redis.call(read[0], key, *read[1:])))
    return repr(found)
