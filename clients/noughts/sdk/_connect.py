"""Opening and closing a client."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from noughts.protocol import MSGPACK, Codec, commands
from noughts.sdk._client import Client
from noughts.sdk._credentials import Credentials, make_hello
from noughts.sdk._url import server_url


@asynccontextmanager
async def connect(
    server: str | Sequence[str] = "127.0.0.1:8000",
    *,
    token: str | None = None,
    code: str | None = None,
    name: str | None = None,
    password: str | None = None,
    bot: bool = False,
    anonymous: bool = False,
    codec: Codec = MSGPACK,
    patience: float = 60,
) -> AsyncIterator[Client]:
    """Sign in with a `token`, a transfer `code`, or a `name` and `password`; or as a new guest.

    An `anonymous` client has no player. It can watch and look things up, and `sign_in` later.

    `server` is an address, or several of one realm to fail over between. Once signed in, the
    client reconnects for as long as it is open; one command waits for `patience` seconds at most.
    """
    addresses = [server] if isinstance(server, str) else list(server)
    for address in addresses or [""]:
        server_url(address)  # A mistyped address is reported now, and not when its turn comes.
    hello = make_hello(token, code, name, password, bot)
    if anonymous and hello != commands.Hello():
        raise ValueError("An anonymous client has no token, code, name or password, and is no bot.")
    client = Client(addresses, Credentials(None if anonymous else hello), codec, patience)
    await client._open()
    try:
        await client.request(commands.Ping())  # Its reply follows the unfinished games.
        yield client
    finally:
        await client._close()
