"""A client that speaks the protocol directly, and remembers all that it was sent."""

import asyncio
import itertools
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from noughts.protocol import JSON
from tests.support.waiting import PATIENCE


class Raw:
    def __init__(self, socket, codec):
        self.socket = socket
        self.codec = codec
        self.received = []
        self.games = {}
        self._ids = itertools.count(1)
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, port, codec=JSON, **options):
        options = {"subprotocols": [codec.subprotocol], "open_timeout": PATIENCE} | options
        url = f"ws://127.0.0.1:{port}/ws"
        socket = await connect(url, proxy=None, compression=None, ping_interval=None, **options)
        return cls(socket, codec)

    async def hello(self, **fields):
        reply = await self.ok("hello", **fields)
        self.id, self.token = reply["player"]["id"], reply["token"]
        return reply

    async def send(self, type, **fields):
        await self.send_bytes(self.codec.encode({"type": type, **fields}))

    async def send_bytes(self, payload):
        await self.socket.send(payload, text=not self.codec.binary)

    def send_together(self, *messages):
        """Send several commands in one write, so that the server reads them at once."""
        opcode = Opcode.BINARY if self.codec.binary else Opcode.TEXT
        frames = (Frame(opcode, self.codec.encode(message)) for message in messages)
        self.socket.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))

    async def ask(self, type, **fields):
        """The reply, whether `ok` or `error`."""
        number, start = next(self._ids), len(self.received)
        await self.send(type, id=number, **fields)
        return await self.expect(lambda message: message.get("id") == number, start)

    async def ok(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def code(self, type, **fields):
        """`"ok"`, or the code of the refusal."""
        reply = await self.ask(type, **fields)
        return reply["code"] if reply["type"] == "error" else "ok"

    async def play(self, game, x, y, **fields):
        await self.ok("move", game=game, seq=self.games[game]["seq"], x=x, y=y, **fields)

    async def expect(self, wanted, start=0):
        """The first message, past or future, of a type or that meets a condition."""
        test = wanted if callable(wanted) else lambda message: message["type"] == wanted
        async with asyncio.timeout(PATIENCE):
            for index in itertools.count(start):
                while index >= len(self.received):
                    assert not self._reader.done(), f"closed with {self.socket.close_code}"
                    await self._news.wait()
                if test(self.received[index]):
                    return self.received[index]
        return None

    async def state(self, game, **fields):
        """The first `game` event, past or future, with these values."""
        wanted = {"type": "game", "game": game, **fields}
        return await self.expect(
            lambda message: all(message.get(k) == v for k, v in wanted.items())
        )

    def all(self, type):
        return [message for message in self.received if message["type"] == type]

    async def closed(self):
        """Wait for the connection to end, and return the close code."""
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self.socket.close_code

    def cut(self):
        self.socket.transport.abort()

    async def _read(self):
        with suppress(ConnectionClosed):
            while True:
                message = self.codec.decode(await self.socket.recv(decode=False))
                self.received.append(message)
                if message["type"] == "game":
                    self.games[message["game"]] = message
                self._news.set()
                self._news.clear()
        self._news.set()
