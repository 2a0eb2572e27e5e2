"""The log of what operators have done, which is kept in the realm."""

import getpass
import socket
import time
from pathlib import Path

from msgspec import msgpack

from noughts.server.store.direct import Direct
from noughts.server.store.orders import Action

__all__ = ["Action", "latest_actions", "log_action", "operator"]


def operator() -> str:
    return f"{getpass.getuser()}@{socket.gethostname()}"


async def log_action(realm: Direct, action: str, file: Path) -> None:
    """For a backup or a restore. A server logs each order that it carries out."""
    name = file.name.encode(errors="replace").decode()
    entry = Action(int(time.time()), operator(), action, detail=name)
    await realm.run("admin", "log", msgpack.encode(entry))


async def latest_actions(realm: Direct, count: int) -> list[Action]:
    """Oldest first."""
    found = await realm.run("admin", "latest", count)
    return [msgpack.decode(data, type=Action) for data in reversed(found)]
