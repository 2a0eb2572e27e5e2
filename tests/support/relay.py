"""A WebSocket relay that changes a real server's messages, to stand for a newer or faulty one."""

import asyncio
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from noughts.protocol import JSON, MSGPACK

_CODECS = {codec.subprotocol: codec for codec in (JSON, MSGPACK)}

NEW_VALUES = {
    ("mode", "friend"): "correspondence",
    ("mode", "match"): "league",
    ("kind", "human"): "team",
    ("kind", "engine"): "oracle",
    ("reason", "resigned"): "agreed",
    ("verdict", "best"): "brilliant",
    ("code", "illegal_move"): "house_rule",
}
PAUSED = {("status", "playing"): "paused"}


def replaced(value, changes, field=None):
    """A copy of a message in which each (field, string) of `changes` has its new value."""
    if isinstance(value, dict):
        return {name: replaced(item, changes, name) for name, item in value.items()}
    if isinstance(value, list):
        return [replaced(item, changes) for item in value]
    return changes.get((field, value), value)


class Relay:
    """`rewrite` turns each message into the list of messages, or of raw payloads, to pass on."""

    def __init__(self, server):
        self._url = server.ws
        self.rewrite = lambda message: [message]
        self.connections = []

    @classmethod
    async def start(cls, world, server, changes=None):
        relay = cls(server)
        if changes:
            relay.replace(changes)
        listening = serve(relay._carry, "127.0.0.1", 0, subprotocols=list(_CODECS))
        listener = await world.stack.enter_async_context(listening)
        relay.port = listener.sockets[0].getsockname()[1]
        return relay

    def replace(self, changes):
        self.rewrite = lambda message: [replaced(message, changes)]

    async def _carry(self, client):
        self.connections.append(client)
        codec = _CODECS[client.subprotocol]

        async def to_server():
            with suppress(ConnectionClosed):
                async for frame in client:
                    await server.send(frame)
            await server.close()

        async def to_client():
            with suppress(ConnectionClosed):
                while True:
                    message = codec.decode(await server.recv(decode=False))
                    for item in self.rewrite(message):
                        payload = item if isinstance(item, bytes) else codec.encode(item)
                        await client.send(payload, text=not codec.binary)
            await client.close()

        async with connect(self._url, subprotocols=[codec.subprotocol], proxy=None) as server:
            await asyncio.gather(to_server(), to_client())
