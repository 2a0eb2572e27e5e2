"""A socket while it speaks HTTP: requests are answered in turn, until one makes it a WebSocket."""

import asyncio
import logging
import socket
import struct
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Protocol, cast

from noughts.server import metrics
from noughts.server.net.messages import CutShort, Request, Response, plain
from noughts.server.net.request_reader import LONGEST_HEAD, BadRequest, RequestReader
from noughts.server.settings import Settings

log = logging.getLogger("noughts.net")


class _Listener(Protocol):
    """What a connection needs of `listener.Listener`, which makes it."""

    settings: Settings

    def accepted(self, connection: "HttpConnection") -> None: ...
    def released(self, connection: "HttpConnection") -> None: ...
    async def respond(self, connection: "HttpConnection", request: Request) -> Response | None: ...


class HttpConnection(asyncio.Protocol):
    def __init__(self, listener: _Listener) -> None:
        self._listener = listener
        self._request_time = listener.settings.hello_time
        self._idle_time = 2 * listener.settings.keepalive_time
        self._reader = RequestReader()
        self._answering: asyncio.Task[None] | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._all_sent = asyncio.Event()
        self._all_sent.set()
        self._is_idle = self._is_stopping = self._has_ended = False
        self.has_sent_all = False
        """Whether the client has closed its half."""
        self.transport: asyncio.Transport
        self.peer = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        self.transport.set_write_buffer_limits(high=0)
        self._allow(self._request_time, "unfinished")
        self._listener.accepted(self)

    def connection_lost(self, error: Exception | None) -> None:
        if self._answering:
            self._answering.cancel()
        self._release()

    def data_received(self, data: bytes) -> None:
        if self._has_ended:
            return
        self._reader.unread += data
        if not self._answering:
            self._answering = asyncio.create_task(self._answer_all())
        elif len(self._reader.unread) > LONGEST_HEAD:
            self.transport.pause_reading()

    def eof_received(self) -> bool:
        """Returns whether to stay open, for what is still to be answered."""
        self.has_sent_all = True
        return self._answering is not None

    def pause_writing(self) -> None:
        self._all_sent.clear()

    def resume_writing(self) -> None:
        self._all_sent.set()

    def hand_over(self, protocol: asyncio.Protocol) -> bytes:
        """Give the socket to another protocol. Returns what has arrived for that one."""
        self._release()
        self.transport.set_protocol(protocol)
        self.transport.resume_reading()
        return bytes(self._reader.unread)

    def stop(self) -> None:
        """Close it as soon as the response in progress has been sent."""
        self._is_stopping = True
        if not self._answering:
            self.transport.close()

    def drop(self, cause: str | None) -> None:
        if cause:
            metrics.DROPS.labels(cause).inc()
        self.transport.abort()

    async def _answer_all(self) -> None:
        try:
            while request := self._reader.next():
                if not await self._answer(request):
                    return
                await asyncio.sleep(0)  # A long pipeline takes turns with the games.
            self._await_request()
        except BadRequest as bad:
            self._refuse(plain(bad.status, str(bad)))
        except ConnectionError:
            self.drop(None)
        except Exception:
            log.exception("An HTTP response failed")
            self.drop(None)
        finally:
            self._answering = None

    async def _answer(self, request: Request) -> bool:
        """Returns whether another request may follow."""
        self._allow(self._idle_time, "unfinished")
        response = await self._listener.respond(self, request)
        if response is None:
            return False
        is_head, is_old = request.method == "HEAD", request.version == "1.0"
        goes_on = request.keeps_alive and not self._is_stopping and not (response.rest and is_old)
        framing = {"Connection": "keep-alive" if goes_on else "close"}
        if response.rest is None:
            await self._send(response.head(framing) + (b"" if is_head else response.body))
        else:
            async with aclosing(response.rest) as rest:
                chunked = {} if is_old else {"Transfer-Encoding": "chunked"}
                await self._send(response.head(framing | chunked))
                if not is_head:
                    goes_on &= await self._stream(response.body, rest, is_old)
        if not goes_on or self._is_stopping:
            self._end()
            return False
        self._is_idle = True
        self._allow(self._idle_time, None)
        return True

    async def _stream(self, first: bytes, rest: AsyncGenerator[bytes, None], is_old: bool) -> bool:
        """Returns whether it was sent whole."""

        async def send(part: bytes) -> None:
            if part:  # An empty chunk would be the end.
                await self._send(part if is_old else b"%x\r\n%b\r\n" % (len(part), part))
            self._allow(self._idle_time, "unfinished")

        # In HTTP/1.0 a body ends where the connection does, so only a reset can mark it as partial.
        self._reset_on_close(is_old)
        try:
            await send(first)
            async for part in rest:
                await send(part)
        except CutShort:
            if is_old:
                self.drop(None)
            return False
        await self._send(b"" if is_old else b"0\r\n\r\n")
        self._reset_on_close(False)
        return True

    async def _send(self, data: bytes) -> None:
        self._require_open()
        self._allow(self._idle_time, "unread")
        self.transport.write(data)
        await self._all_sent.wait()

    def _await_request(self) -> None:
        if self.has_sent_all or self._is_stopping:
            self.transport.close()
        elif not self.transport.is_closing():
            self.transport.resume_reading()
            if self._is_idle and self._reader.is_midway:
                self._is_idle = False
                self._allow(self._request_time, "unfinished")

    def _refuse(self, response: Response) -> None:
        if not self.transport.is_closing():
            self.transport.write(response.head({"Connection": "close"}) + response.body)
            self._end()

    def _end(self) -> None:
        self._has_ended = True
        self._reader.unread.clear()
        if self.has_sent_all or self._is_stopping or self.transport.is_closing():
            self.transport.close()
        else:
            # Only our half: closing with input unread would reset the response away.
            self.transport.write_eof()
            self.transport.resume_reading()
            self._allow(self._request_time, None)

    def _reset_on_close(self, resets: bool) -> None:
        self._require_open()
        linger = struct.pack("ii", resets, 0)
        self.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, linger
        )

    def _require_open(self) -> None:
        if self.transport.is_closing():
            raise ConnectionResetError

    def _allow(self, seconds: float, cause: str | None) -> None:
        """Drop the connection after so long, unless this is called again."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.drop, cause)

    def _release(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
        self._listener.released(self)
