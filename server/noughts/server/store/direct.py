"""A connection to a realm's Redis for the command line, which is not one of the realm's nodes.

Its scripts leave realm time alone, so that a look at a stopped realm does not start the clocks.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgpack
from redis.asyncio.connection import AbstractConnection

from noughts.server.errors import AdminError
from noughts.server.store import script
from noughts.server.store.address import FAILURES, Address, ask
from noughts.server.store.failures import explain

_LONGEST_CALL = 60


class Direct:
    def __init__(self, address: Address, realm: str, connection: AbstractConnection) -> None:
        self.address = address
        self.realm = realm
        self._connection = connection

    async def ask(self, *command: Any) -> Any:
        async with asyncio.timeout(_LONGEST_CALL):
            return await ask(self._connection, *command)

    async def run(self, file: str, op: str, *arguments: Any) -> Any:
        """The result of a function in `lua/direct/FILE.lua`. Strings come back as bytes."""
        keys = 1, script.realm_key(self.realm), script.prefix(self.realm)
        packed = msgpack.packb(arguments, use_bin_type=False)
        reply = await self.ask("EVAL", script.direct(file), *keys, op, packed)
        return msgpack.unpackb(reply, raw=True)


@asynccontextmanager
async def connect(address: Address, realm: str) -> AsyncIterator[Direct]:
    """Any failure of Redis, then or later, is raised as an `AdminError`."""
    try:
        async with address.connected(script.realm_key(realm)) as connection:
            yield Direct(address, realm, connection)
    except FAILURES as error:
        raise AdminError(f"Cannot use Redis at {address}: {explain(error)}") from None
