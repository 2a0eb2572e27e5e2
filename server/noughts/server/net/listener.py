"""The listening socket and its connections: admitting them, keeping them alive, letting them go."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from time import monotonic

from websockets.frames import CloseCode

from noughts.server import metrics
from noughts.server.errors import StartError
from noughts.server.net.admission import Admission, is_sandboxed
from noughts.server.net.connection import Connection
from noughts.server.net.dispatcher import Dispatcher
from noughts.server.net.handshake import shake_hands
from noughts.server.net.http_connection import HttpConnection
from noughts.server.net.messages import Request, Response, plain
from noughts.server.net.outbox import Outbox
from noughts.server.net.site import Site
from noughts.server.quotas import Connections
from noughts.server.session import Message, Session
from noughts.server.settings import Settings

_BACKLOG = 4096
_SLICE = 250
_POLL = 0.01


def bind(host: str, port: int) -> socket.socket:
    """A listening socket, or a `StartError` that says why there is none."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if host == "localhost":
            family, address = socket.AF_INET, ("127.0.0.1", port)
        both = family == socket.AF_INET6 and host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise StartError(f"Port {port} is in use. Choose another with --port.") from None
        if number == errno.EACCES:
            raise StartError(f"Port {port} needs privileges. Choose another with --port.") from None
        raise StartError(f"{host!r} is not an address of this machine. Check --host.") from None


class Listener:
    def __init__(
        self,
        settings: Settings,
        dispatcher: Dispatcher,
        site: Site,
        websockets: Connections,
        can_sign_in: Callable[[], bool],
        silence_changed: Callable[[Session], None],
    ) -> None:
        self._silence_changed = silence_changed
        self._can_sign_in = can_sign_in
        self.settings = settings
        self.unlimited = settings.no_rate_limits
        self.dispatcher = dispatcher
        self.connections: set[Connection] = set()
        self._http: set[HttpConnection] = set()
        self._websockets = websockets
        self.outbox = Outbox()
        self._site = site
        self._admission = Admission(settings, self._websockets)
        self._server: asyncio.Server
        self._interval = min(
            1, settings.hello_time / 4, settings.keepalive_time / 4, settings.silence_time / 5
        )
        rounds = round(settings.silence_time / self._interval)
        self._ask_every = round(rounds * 0.6)
        self._answer_within = rounds - self._ask_every

    async def start(self, sock: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(
            lambda: HttpConnection(self), sock=sock, backlog=_BACKLOG
        )

    def accepted(self, connection: HttpConnection) -> None:
        self._http.add(connection)
        if self._admission.count_http(connection.peer, 1):
            connection.drop("connections")

    def released(self, connection: HttpConnection) -> None:
        self._http.discard(connection)
        self._admission.count_http(connection.peer, -1)

    async def respond(self, http: HttpConnection, request: Request) -> Response | None:
        """The response to a request, or `None` once it has become a WebSocket."""
        path = self._site.prefix.remove(request.path)
        address = self._admission.address(http.peer, request)
        if path.rstrip("/") != "/ws":
            return await self._site.respond(request, path, address)
        upgrade = self._admission.objection(address, request) or shake_hands(request)
        if isinstance(upgrade, Response):
            return upgrade
        if request.has_body or http.has_sent_all or http.transport.is_closing():
            return plain(HTTPStatus.BAD_REQUEST, "Only frames may follow a WebSocket request.")
        if self.dispatcher.is_draining or not self._can_sign_in():
            metrics.DROPS.labels("unavailable").inc()
            cause = "is stopping" if self.dispatcher.is_draining else "cannot reach its storage"
            text = f"The server {cause}. Try again in a moment."
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, text, {"Retry-After": "1"})
        connection = Connection(self, upgrade.codec)
        connection.address, connection.may_sign_in = address, not is_sandboxed(request)
        early = http.hand_over(connection)
        self.connections.add(connection)
        self._websockets.count(address, 1)
        connection.connection_made(http.transport)
        http.transport.write(upgrade.reply)
        if early:
            connection.data_received(early)
        return None

    def disconnected(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._websockets.count(connection.address, -1)
        self.dispatcher.disconnected(connection)

    def answered(self, connection: Connection) -> None:
        connection.asked_at = 0
        if connection.is_silent:
            connection.is_silent = False
            self._silence_changed(connection)

    def send_away(self) -> int:
        """Close every WebSocket if Redis is lost, and return how many there were."""
        closed = [] if self._can_sign_in() else [each for each in self.connections if each.is_open]
        for connection in closed:
            connection.close(CloseCode.TRY_AGAIN_LATER, "the server cannot reach its storage")
        return len(closed)

    def send_to_all(self, message: Message) -> None:
        for connection in self.connections:
            if connection.has_begun:
                connection.send(message)

    async def sweep(self) -> None:
        """Every deadline on a connection, from one timer instead of a task for each."""
        settings, interval = self.settings, self._interval
        patience = round(settings.hello_time / interval)
        keepalive = round(settings.keepalive_time / interval)
        while True:
            everyone, count = list(self.connections), 0
            slices = len(everyone) // _SLICE + 1
            for part in range(slices):  # A slice at a time, so that no move waits for all.
                await asyncio.sleep(interval / slices)
                count += self._sweep(everyone[part::slices], patience, keepalive)
            metrics.CONNECTIONS.set(count)

    def _sweep(self, connections: list[Connection], patience: int, keepalive: int) -> int:
        """Returns how many of them are open WebSockets."""
        count, ask_every = 0, self._ask_every
        for connection in connections:
            connection.age += 1
            connection.silence += 1
            count += connection.is_open
            if not connection.is_open:
                if connection.age > patience and not connection.is_gone:
                    connection.drop("unfinished")
            elif connection.silence > 2 * keepalive:
                connection.drop("silent")
            elif connection.silence == keepalive:
                connection.ping()
            elif not connection.has_begun and connection.age > patience:
                self._hurry(connection)
            if connection.asked_at or not connection.silence % ask_every:
                self._listen_closely(connection)
        return count

    def _listen_closely(self, connection: Connection) -> None:
        """Ping a player of a timed game early. If no answer comes, say so, but keep the socket."""
        player = connection.signed_in
        if player is None:
            return
        if not connection.asked_at:
            if connection.is_open and any(player.games.values()):
                connection.asked_at = connection.silence
                connection.ping()
        elif connection.silence == connection.asked_at + self._answer_within:
            connection.is_silent = True
            self._silence_changed(connection)

    async def drain(self, seconds: float) -> None:
        """Stop accepting, finish the commands in progress, and tell every client to come back."""
        self._server.close()
        self.dispatcher.is_draining = True
        end = monotonic() + seconds
        for http in list(self._http):
            http.stop()
        await _until(lambda: all(each.backlog is None for each in self.connections), seconds * 0.75)
        for connection in list(self.connections):
            connection.close(CloseCode.SERVICE_RESTART, "restarting")
        await _until(lambda: not self.connections, seconds * 0.25)
        for connection in list(self.connections):
            connection.drop("unfinished")
        await _until(lambda: not self._http, end - monotonic())
        for http in list(self._http):
            http.drop("unfinished")

    def _hurry(self, connection: Connection) -> None:
        # While Redis is down a client cannot sign in however hard it tries.
        if connection.backlog is None and self._can_sign_in():
            metrics.DROPS.labels("no_hello").inc()
            reason = f"say hello within {self.settings.hello_time:g} s"
            connection.close(CloseCode.POLICY_VIOLATION, reason)


async def _until(is_done: Callable[[], bool], seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not is_done():
                await asyncio.sleep(_POLL)
