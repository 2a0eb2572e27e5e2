"""Runs each connection's commands in order, and sees that every one is answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from msgspec import Struct

from noughts.protocol import Refused
from noughts.protocol.commands import BY_TYPE, Command
from noughts.protocol.events import Model
from noughts.server import metrics
from noughts.server.net.connection import Connection
from noughts.server.net.parse import BadMessage, parse
from noughts.server.net.route import Route
from noughts.server.quotas import Quotas
from noughts.server.session import Message, Session, not_signed_in, server_fault
from noughts.server.settings import Settings
from noughts.server.tasks import Tasks

log = logging.getLogger("noughts.net")

_MOST_SLOW = 4
"""Slow commands that one connection may have in progress beside its others."""
_LONGEST_BACKLOG = 128


class Dispatcher:
    def __init__(
        self,
        settings: Settings,
        routes: Mapping[type[Command], Route],
        sign_out: Callable[[Session], None],
        quotas: Quotas,
        tasks: Tasks,
    ) -> None:
        self._settings = settings
        self._deepest = settings.max_depth
        self._routes = {name: routes[command] for name, command in BY_TYPE.items()}
        self._sign_out = sign_out
        self._quotas = quotas
        self._tasks = tasks
        self.is_draining = False

    def receive(self, connection: Connection, payload: bytes, within_rate: bool) -> None:
        try:
            command = parse(payload, connection.codec, self._deepest)
        except BadMessage as bad:
            _refuse(connection, bad.id, bad)
            return
        route = self._routes[command.type]
        try:
            if not within_rate:
                raise self._too_fast()
            if route.makes_record:
                self._quotas.new_record(connection.address)
            elif route.costly:
                self._quotas.costly_lookup(connection.address)
        except Refused as refusal:
            _refuse(connection, command.id, refusal, command)
            return
        if connection.backlog is not None:
            connection.backlog.append(command)
            if len(connection.backlog) == _LONGEST_BACKLOG:
                connection.transport.pause_reading()
        elif self._start(connection, command, route):
            connection.backlog = []

    def disconnected(self, connection: Connection) -> None:
        """Sign the client out, after what it has already sent: that may sign it in, or seek."""
        for work in connection.slow_commands:
            work.cancel()
        if connection.backlog is None:
            self._sign_out(connection)

    def _start(self, connection: Connection, command: Command, route: Route) -> bool:
        """Returns False if it was refused at once."""
        running = _Running(self, connection, command, route)
        handler: Any = route.handler
        try:
            if self.is_draining:
                raise Refused("unavailable", "The server is restarting.")
            if connection.signed_in is None and route.needs_player:
                raise not_signed_in()
            if route.is_async:
                self._tasks.spawn(running.run(handler))
            else:
                handler(connection, command, running.answer)
        except Exception as error:
            _refuse(connection, command.id, _as_refusal(error, command), command)
            return False
        return True

    def run_next(self, connection: Connection) -> None:
        """Go on with the commands that were waiting for the last one."""
        while backlog := connection.backlog:
            if len(backlog) == 1 and not connection.transport.is_closing():
                connection.transport.resume_reading()
            command = backlog.pop(0)
            if self._start(connection, command, self._routes[command.type]):
                return
        connection.backlog = None
        if connection.is_gone:
            self._sign_out(connection)

    def _too_fast(self) -> Refused:
        rate, burst = self._settings.command_rate, self._settings.command_burst
        text = f"A connection may send {rate:g} commands a second, in bursts of {burst}."
        return Refused("rate_limited", text)


class _Running(Struct, gc=False):
    """A command that has been given to its handler."""

    dispatcher: Dispatcher
    connection: Connection
    command: Command
    route: Route
    in_order: bool = True
    """Whether the connection's later commands are waiting for it."""

    async def run(self, handler: Any) -> None:
        try:
            result = await handler(self.connection, self.command)
            if self.route.slow:
                result = await self._finish(result)
        except Exception as error:
            result = _as_refusal(error, self.command)
        self.answer(result)

    async def _finish(self, slow_part: Awaitable[Model]) -> Model | None:
        """It changes nothing, so it is cancelled if its client has gone."""
        connection, work = self.connection, asyncio.ensure_future(slow_part)
        connection.slow_commands += (work,)
        if connection.is_gone:
            work.cancel()
        if len(connection.slow_commands) <= _MOST_SLOW:
            self.in_order = False
            self.dispatcher.run_next(connection)
        try:
            await asyncio.wait([work])
        finally:
            work.cancel()
            connection.slow_commands = tuple(w for w in connection.slow_commands if w is not work)
        return None if work.cancelled() else work.result()

    def answer(self, result: Model | Refused | None) -> None:
        connection, command = self.connection, self.command
        if isinstance(result, Refused):
            _refuse(connection, command.id, result, command)
        elif command.id is not None and not self.route.replies_itself:
            connection.confirm(command.id, result)
        if self.in_order:
            self.dispatcher.run_next(connection)


def _as_refusal(error: Exception, command: Command) -> Refused:
    if isinstance(error, Refused):
        return error
    log.error("The command %s failed", command.type, exc_info=error)
    return server_fault()


def _refuse(
    session: Session, id: int | None, refusal: Refused, command: Command | None = None
) -> None:
    metrics.REFUSALS.labels(refusal.code).inc()
    payload: dict[str, Any] = {"type": "error", "code": refusal.code, "message": refusal.message}
    if id is not None:
        payload["id"] = id
    if game := refusal.game or getattr(command, "game", None):
        payload["game"] = game
    session.send(Message(payload))
