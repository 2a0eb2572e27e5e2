"""The log of what operators have done, which is kept in the realm."""

import getpass
import socket
import time

from msgspec import Struct, msgpack

from noughts.server.store.direct import Direct


class Action(Struct, frozen=True):
    """A player is named by id alone, so that an erased one leaves no name here."""

    time: int
    operator: str
    action: str
    player: str | None = None
    detail: str | None = None


def operator() -> str:
    return f"{getpass.getuser()}@{socket.gethostname()}"


async def log_action(
    realm: Direct, action: str, player: str | None = None, detail: str | None = None
) -> None:
    entry = Action(int(time.time()), operator(), action, player, detail)
    await realm.run("actions", "log", msgpack.encode(entry))


async def latest_actions(realm: Direct, count: int) -> list[Action]:
    """Oldest first."""
    found = await realm.run("actions", "latest", count)
    return [msgpack.decode(data, type=Action) for data in reversed(found)]
