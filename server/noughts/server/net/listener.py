"""The listening socket and its connections: admitting them, keeping them alive, letting them go."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress

from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from noughts.server import metrics
from noughts.server.errors import StartError
from noughts.server.net.admission import Admission
from noughts.server.net.connection import Connection
from noughts.server.net.dispatcher import Dispatcher
from noughts.server.net.outbox import Outbox
from noughts.server.net.site import Site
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
        can_sign_in: Callable[[], bool],
        silence_changed: Callable[[Session], None],
    ) -> None:
        self._silence_changed = silence_changed
        self._can_sign_in = can_sign_in
        self.settings = settings
        self.unlimited = settings.no_rate_limits
        self.dispatcher = dispatcher
        self.connections: set[Connection] = set()
        self.outbox = Outbox()
        self._site = site
        self._admission = Admission(settings)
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
            lambda: Connection(self), sock=sock, backlog=_BACKLOG
        )

    def connected(self, connection: Connection) -> None:
        self.connections.add(connection)
        self._identify(connection, None)
        if self._admission.is_flooding(connection.address):
            connection.drop("connections")

    def disconnected(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._admission.count(connection.address, -1)
        self.dispatcher.disconnected(connection)

    def answered(self, connection: Connection) -> None:
        connection.asked_at = 0
        if connection.is_silent:
            connection.is_silent = False
            self._silence_changed(connection)

    def intercept(self, connection: Connection, request: Request) -> Response | None:
        """The HTTP response to a request, or `None` to let it become a WebSocket."""
        if self._site.prefix.remove(request.path.partition("?")[0]).rstrip("/") != "/ws":
            return self._site.respond(request)
        self._identify(connection, request)
        return self._admission.objection(connection.address, request)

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
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds * 0.75):
                while any(connection.backlog is not None for connection in self.connections):
                    await asyncio.sleep(_POLL)
        for connection in list(self.connections):
            if connection.is_open:
                connection.close(CloseCode.SERVICE_RESTART, "restarting")
            else:
                connection.transport.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds * 0.25):
                while self.connections:
                    await asyncio.sleep(_POLL)
        for connection in list(self.connections):
            connection.drop("unfinished")

    def _hurry(self, connection: Connection) -> None:
        # While Redis is down a client cannot sign in however hard it tries.
        if connection.backlog is None and self._can_sign_in():
            metrics.DROPS.labels("no_hello").inc()
            reason = f"say hello within {self.settings.hello_time:g} s"
            connection.close(CloseCode.POLICY_VIOLATION, reason)

    def _identify(self, connection: Connection, request: Request | None) -> None:
        peer = connection.transport.get_extra_info("peername") or ("",)
        self._admission.count(connection.address, -1)
        connection.address = self._admission.address(peer[0], request)
        self._admission.count(connection.address, 1)
