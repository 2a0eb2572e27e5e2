"""The connection: signing in, matching replies to commands, and coming back after a break."""

import asyncio
import itertools
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from noughts.protocol import Codec, NoughtsError, Refused, commands, events
from noughts.sdk._credentials import Credentials
from noughts.sdk._dialing import HANDSHAKE_TIME, Unavailable, dial, failure, locate
from noughts.sdk._errors import ConnectionLost, SignedOut, UnreadableReply
from noughts.sdk._feed import Connectivity
from noughts.sdk._heartbeat import Heartbeat
from noughts.sdk._reading import read_event, read_frame, read_refusal

log = logging.getLogger("noughts.sdk")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 3.0
_OPENING_TIME = 15
"""For so long at most, a new client waits for a server that is unavailable."""
_TRIES_HERE = 6
_REPLY_TYPES = ("ok", "error")
_NEVER_REPEATED = (
    commands.Create,
    commands.CreateTournament,
    commands.Undo,
    commands.Say,
    commands.ChangePassword,
)
"""Every other command does no harm if it runs twice."""


class Link:
    def __init__(
        self,
        addresses: list[str],
        credentials: Credentials,
        codec: Codec,
        patience: float,
        on_event: Callable[[events.Model], None],
        on_player_change: Callable[[], None],
    ) -> None:
        self._addresses = addresses
        self._credentials = credentials
        self._codec = codec
        self._patience = patience
        self._on_event = on_event
        self._on_player_change = on_player_change
        self._ids = itertools.count(1)
        self._replies: dict[int, asyncio.Future[dict[str, Any] | None]] = {}
        self._socket: ClientConnection
        self._settled = asyncio.Event()
        """Set while connected, and for good once `ended`."""
        self.heartbeat = Heartbeat()
        self.ended: NoughtsError | None = None

    @property
    def connected(self) -> bool:
        return self._settled.is_set() and self.ended is None

    async def open(self) -> None:
        """Sign in at the first server that answers. One that is unavailable is tried again."""
        deadline = monotonic() + min(self._patience, _OPENING_TIME)
        for attempt in itertools.count():
            passing: NoughtsError | None = None
            for _ in range(len(self._addresses)):
                try:
                    return await self._sign_in()
                except Refused as refusal:
                    if refusal.code == "forbidden":
                        raise SignedOut("banned", refusal.message) from None
                    if refusal.code != "unavailable":
                        raise
                    passing = refusal
                except Unavailable as error:
                    passing = error
                except ConnectionLost as error:
                    lost = error
                self._addresses.append(self._addresses.pop(0))
            if passing is None or monotonic() > deadline:
                raise passing or lost
            await _pause(attempt)
        return None

    async def run(self) -> None:
        """Read, and reconnect whenever that fails, until cancelled or no longer known."""
        try:
            while True:
                await self._read()
                self._on_event(Connectivity(connected=False))
                await self._come_back()
                self._on_event(Connectivity(connected=True))
        except NoughtsError as error:
            self.ended = error
        finally:
            self.ended = self.ended or ConnectionLost("The client is closed.")
            self._settled.set()

    async def close(self) -> None:
        await self._socket.close()

    async def request(self, command: commands.Command) -> dict[str, Any]:
        """Send a command until it is answered, if that is safe, and return its `ok`."""
        repeatable = not isinstance(command, _NEVER_REPEATED)
        error: NoughtsError = ConnectionLost(f"No answer came within {self._patience:g} s.")
        try:
            async with asyncio.timeout(self._patience):
                for attempt in itertools.count():
                    reply = await self._ask(command)
                    if reply is None:
                        if not repeatable:
                            broke = f"The connection broke during {command.type}."
                            raise self.ended or ConnectionLost(broke)
                    elif reply["type"] == "ok":
                        return reply
                    else:
                        error = read_refusal(reply)
                        if not repeatable or reply["code"] != "unavailable":
                            raise error
                        if attempt % _TRIES_HERE == _TRIES_HERE - 1 and len(self._addresses) > 1:
                            self._socket.transport.abort()  # Another server may reach Redis.
                        await _pause(attempt)
        except TimeoutError:
            pass
        raise error

    async def _ask(self, command: commands.Command) -> dict[str, Any] | None:
        """The reply, or `None` if the connection broke first."""
        while not self._settled.is_set():
            await self._settled.wait()
        if self.ended:
            raise self.ended
        number = next(self._ids)
        reply = self._replies[number] = asyncio.Future[dict[str, Any] | None]()
        self._credentials.note_sent(number, command)
        try:
            with suppress(ConnectionClosed):  # The reader notices too, and settles the reply.
                await self._send(self._socket, command, number)
            return await reply
        finally:
            del self._replies[number]

    async def _send(self, socket: ClientConnection, command: commands.Command, number: int) -> None:
        message = command.model_dump(exclude_none=True) | {"id": number}
        await socket.send(self._codec.encode(message), text=not self._codec.binary)

    async def _read(self) -> None:
        watching = asyncio.create_task(self.heartbeat.watch(self._socket))
        try:
            while True:
                message = await self._next_message(self._socket)
                self.heartbeat.hear()
                if message["type"] in _REPLY_TYPES:
                    self._settle(message)
                elif event := read_event(message):
                    self._on_event(event)
                    if isinstance(event, events.SignedOut):
                        raise SignedOut(event.cause, event.text)
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == 1009:
                # Sending it again would only be cut off again.
                too_large = {"type": "error", "code": "bad_message", "message": closed.rcvd.reason}
                self._settle_all(too_large)
        finally:
            watching.cancel()
            self._settled.clear()
            self._settle_all(None)

    async def _next_message(self, socket: ClientConnection) -> dict[str, Any]:
        while True:
            if message := read_frame(self._codec, await socket.recv(decode=False)):
                return message

    def _settle(self, message: dict[str, Any]) -> None:
        if not isinstance(number := message.get("id"), int):
            return
        # At once, because the events that follow the reply are already the new player's.
        if self._credentials.note_reply(number, message):
            self._on_player_change()
        reply = self._replies.get(number)
        if reply and not reply.done():
            reply.set_result(message)

    def _settle_all(self, result: dict[str, Any] | None) -> None:
        for reply in self._replies.values():
            if not reply.done():
                reply.set_result(result)

    async def _come_back(self) -> None:
        for attempt in itertools.count():
            # With jitter, so that the clients of a dead server do not all return at once.
            await _pause(attempt)
            self._addresses.append(self._addresses.pop(0))
            try:
                return await self._sign_in()
            except NoughtsError as error:
                if isinstance(error, Refused) and self._credentials.note_refused(error):
                    self._on_player_change()
                log.debug("Cannot reconnect yet: %s", error)
        return None

    async def _sign_in(self) -> None:
        url = await locate(self._addresses[0])
        try:
            async with asyncio.timeout(HANDSHAKE_TIME):
                socket = await dial(url, self._codec)
                try:
                    await self._greet(socket)
                except BaseException:
                    socket.transport.abort()
                    raise
        except (OSError, WebSocketException, UnreadableReply) as error:
            raise failure(url, error) from None
        self._addresses[0] = url
        self._socket = socket
        self._settled.set()

    async def _greet(self, socket: ClientConnection) -> None:
        await self._send(socket, self._credentials.greeting, 0)
        while (reply := await self._next_message(socket))["type"] not in _REPLY_TYPES:
            log.debug("Skipped a %r event that came before the reply to hello", reply["type"])
        if reply["type"] == "error":
            raise read_refusal(reply)
        self._credentials.note_greeted(reply)


async def _pause(attempt: int) -> None:
    longest = min(_LONGEST_PAUSE, _FIRST_PAUSE * 1.5 ** min(attempt, 10))
    await asyncio.sleep(random.uniform(longest / 4, longest))
