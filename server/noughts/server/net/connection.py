"""One WebSocket: websockets' Sans-I/O protocol on a plain asyncio protocol, with no task."""

import asyncio
from time import monotonic
from typing import Any, Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from noughts.protocol import JSON, MSGPACK, Codec
from noughts.protocol.commands import Command
from noughts.server import metrics
from noughts.server.net.frames import framed, is_utf8, short_message, size_from_client
from noughts.server.net.outbox import Outbox, write_unsent
from noughts.server.session import Message, Session
from noughts.server.settings import Settings

_DATA = (Opcode.BINARY, Opcode.TEXT, Opcode.CONT)
_FLOOD = 1000
"""Frames past the rate limit after which the sender is not worth answering."""


class _Dispatcher(Protocol):
    def receive(self, connection: "Connection", payload: bytes, within_rate: bool) -> None: ...


class _Listener(Protocol):
    """What a connection needs of `listener.Listener`, which makes it."""

    settings: Settings
    unlimited: bool
    outbox: Outbox

    @property
    def dispatcher(self) -> _Dispatcher: ...
    def disconnected(self, connection: "Connection") -> None: ...
    def answered(self, connection: "Connection") -> None: ...


class Connection(Session, asyncio.Protocol):
    __slots__ = (
        "_allowance",
        "_allowed_at",
        "_excess",
        "_fragments",
        "_is_text",
        "_listener",
        "_unparsed",
        "_websocket",
        "age",
        "asked_at",
        "backlog",
        "codec",
        "is_gone",
        "is_open",
        "silence",
        "slow_commands",
        "transport",
        "unsent",
    )

    def __init__(self, listener: _Listener, codec: Codec) -> None:
        super().__init__()
        self._listener = listener
        self._websocket = ServerProtocol(state=State.OPEN, max_size=listener.settings.max_message)
        self._fragments = b""
        self._is_text = False
        self._unparsed = 0
        """Not zero while websockets is part-way through a frame or a fragmented message."""
        self.unsent = b""
        self._allowance = float(listener.settings.command_burst)
        self._allowed_at = monotonic()
        self._excess = 0
        self.transport: asyncio.Transport
        self.codec = codec
        self.is_open = self.is_gone = False
        self.age = self.silence = 0
        """Rounds of `Listener.sweep` since it connected or began to close, and since it spoke."""
        self.asked_at = 0
        """Its `silence` when it was pinged for the sake of a timed game; 0 once it has answered."""
        self.backlog: list[Command] | None = None
        """The commands behind the one in progress; `None` when there is none in progress."""
        self.slow_commands: tuple[asyncio.Future[Any], ...] = ()

    def send(self, message: Message) -> None:
        if self.is_open:
            if self.codec is MSGPACK:
                if not (frame := message.binary_frame):
                    frame = message.binary_frame = framed(MSGPACK.encode(message.payload), True)
            elif not (frame := message.text_frame):
                frame = message.text_frame = framed(JSON.encode(message.payload), False)
            if self.unsent:
                self.unsent += frame
            else:
                self.unsent = frame
                self._listener.outbox.add(self)

    def ping(self) -> None:
        self._websocket.send_ping(b"")
        self._flush()

    def close(self, code: int, reason: str) -> None:
        """Begin the closing handshake. The sweep drops a client that does not finish it."""
        if self.is_open:
            self._websocket.send_close(code, reason)
            self._flush()

    def drop(self, cause: str) -> None:
        metrics.DROPS.labels(cause).inc()
        self.is_open = False
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(high=self._listener.settings.max_unsent)
        self.is_open = True

    def connection_lost(self, error: Exception | None) -> None:
        self.is_open, self.is_gone = False, True
        self._websocket.parser.close()  # It refers back to its protocol: a cycle, until closed.
        self._listener.disconnected(self)

    def pause_writing(self) -> None:
        """Called when the unsent bytes pass the limit, which costs nothing to check this way."""
        self.drop("unread")

    def data_received(self, data: bytes) -> None:
        self.silence = 0
        if self.asked_at:
            self._listener.answered(self)
        if not self._unparsed and self.is_open and (payload := short_message(data)):
            self._listener.dispatcher.receive(
                self, payload, self._listener.unlimited or self._take_token()
            )
            return
        websocket = self._websocket
        if self.is_open:
            self._unparsed += len(data)
        websocket.receive_data(data)
        for event in websocket.events_received():
            if self.is_open:
                self._read_frame(cast(Frame, event))
            else:
                self._excess += 1
                if self._excess == 2 * _FLOOD:
                    self.drop("flood")
        if websocket.writes:
            self._flush()

    def _read_frame(self, frame: Frame) -> None:
        self._unparsed -= size_from_client(frame)
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY) and not frame.fin:
            self._unparsed += 1
        elif frame.opcode is Opcode.CONT and frame.fin:
            self._unparsed -= 1
        allowed = self._listener.unlimited or self._take_token()
        if frame.opcode in _DATA:
            if frame.opcode is not Opcode.CONT:
                self._is_text = frame.opcode is Opcode.TEXT
            payload, self._fragments = self._fragments + frame.data, b""
            if not frame.fin:
                self._fragments = payload
            elif self._is_text and not is_utf8(payload):
                self._fail(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
            else:
                self._listener.dispatcher.receive(self, payload, allowed)

    def _take_token(self) -> bool:
        """A token bucket. Pings and fragments count too, as they cost as much to read."""
        settings, now = self._listener.settings, monotonic()
        earned = (now - self._allowed_at) * settings.command_rate
        self._allowance = min(settings.command_burst, self._allowance + earned)
        self._allowed_at = now
        if self._allowance >= 1:
            self._allowance -= 1
            self._excess = max(0, self._excess - 1)
            return True
        self._excess += 1
        if self._excess > _FLOOD and self._websocket.state is State.OPEN:
            metrics.DROPS.labels("flood").inc()
            self._fail(CloseCode.POLICY_VIOLATION, "too many messages")
        return False

    def _fail(self, code: int, reason: str) -> None:
        self._websocket.fail(code, reason)
        self._flush()

    def _flush(self) -> None:
        """Write what websockets itself has to send, after our own frames."""
        write_unsent([self])
        if self.is_open and self._websocket.state is not State.OPEN:
            self.is_open, self.age = False, 0
        for data in self._websocket.data_to_send():
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                # Only our half: closing with input unread would reset the last frame away.
                self.transport.write_eof()
