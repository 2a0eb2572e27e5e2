"""A TCP proxy that cuts, stalls, delays or rewrites what passes through it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Self


class Wire:
    """One connection through the proxy."""

    def __init__(self, client: asyncio.StreamWriter, server: asyncio.StreamWriter) -> None:
        self._ends = client, server
        self.is_pubsub = False
        self.stalled = False
        """Swallow everything, a close included, without closing."""

    def cut(self) -> None:
        for end in self._ends:
            end.transport.abort()


Filter = Callable[[Wire, bytes], bytes]


class Proxy:
    def __init__(self, target_port: int) -> None:
        self.target_port = target_port
        self.wires: list[Wire] = []
        self.delay = 0.0
        self.refusing = False
        self.to_server: Filter = lambda wire, data: data
        self.to_client: Filter = lambda wire, data: data
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> Self:
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port: int = self._listener.sockets[0].getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        return self

    def cut(self) -> None:
        while self.wires:
            self.wires.pop().cut()

    async def close(self) -> None:
        self._listener.close()
        self.cut()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(self._carry(reader, writer))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            if self.refusing:
                raise ConnectionRefusedError
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
        except OSError:
            writer.transport.abort()
            return
        wire = Wire(writer, far_writer)
        self.wires.append(wire)
        await asyncio.gather(
            self._pump(wire, reader, far_writer, upstream=True),
            self._pump(wire, far_reader, writer, upstream=False),
        )
        if wire in self.wires and not wire.stalled:
            self.wires.remove(wire)

    async def _pump(
        self, wire: Wire, source: asyncio.StreamReader, sink: asyncio.StreamWriter, upstream: bool
    ) -> None:
        with suppress(OSError):
            while data := await source.read(65_536):
                wire.is_pubsub |= upstream and b"SSUBSCRIBE" in data
                if self.delay:
                    await asyncio.sleep(self.delay)
                data = (self.to_server if upstream else self.to_client)(wire, data)
                if data and not wire.stalled and not sink.is_closing():
                    sink.write(data)
        if not wire.stalled:
            sink.close()
