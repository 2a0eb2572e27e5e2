"""Runs each connection's commands in order, and sees that every one is answered."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from noughts.protocol import Refused, commands
from noughts.protocol.commands import Command
from noughts.protocol.events import Model
from noughts.server import metrics
from noughts.server.games.shortcuts import Shortcuts
from noughts.server.net.connection import Connection
from noughts.server.net.parse import BadMessage, parse, parse_plain_move
from noughts.server.quotas import Quotas
from noughts.server.session import Message, Session
from noughts.server.settings import Settings
from noughts.server.tasks import Tasks

log = logging.getLogger("noughts.net")

Handler = Callable[[Session, Any], Awaitable[Model | None]]

_OPEN_TO_ALL = (commands.Hello, commands.Ping, commands.Catalog)
_ADVICE = (commands.Hint, commands.Analysis)
"""These wait for a worker, and must not hold up a move that is sent after them."""
_MOST_ADVICE = 4
_LASTING = frozenset((commands.Create, commands.Rematch, commands.Undo, commands.Transfer))
_LONGEST_BACKLOG = 128


class Dispatcher:
    def __init__(
        self,
        settings: Settings,
        handlers: Mapping[type[Command], Handler],
        shortcuts: Shortcuts,
        sign_out: Callable[[Session], None],
        is_available: Callable[[], bool],
        quotas: Quotas,
        tasks: Tasks,
    ) -> None:
        self._settings = settings
        self._deepest = settings.max_depth
        self._handlers = handlers
        self._shortcuts = shortcuts
        self._sign_out = sign_out
        self._quotas = quotas
        self._tasks = tasks
        self.is_available = is_available
        self.is_draining = False

    def receive(self, connection: Connection, payload: bytes, allowed: bool) -> None:
        if allowed and connection.backlog is None and not self.is_draining:
            move = parse_plain_move(payload, connection.codec)
            if move and self._shortcuts.move(connection, move, self._after):
                connection.backlog = []
                return
        try:
            command = parse(payload, connection.codec, self._deepest)
        except BadMessage as bad:
            _refuse(connection, bad.id, bad)
            return
        try:
            if not allowed:
                raise self._too_fast()
            if type(command) in _LASTING:
                self._quotas.new_record(connection.address)
        except Refused as refusal:
            _refuse(connection, command.id, refusal, command)
            return
        if connection.backlog is None:
            connection.backlog = []
            self._start(connection, command)
        else:
            connection.backlog.append(command)
            if len(connection.backlog) == _LONGEST_BACKLOG:
                connection.transport.pause_reading()

    def disconnected(self, connection: Connection) -> None:
        """Sign the client out, after what it has already sent: that may sign it in, or seek."""
        if connection.backlog is None:
            self._sign_out(connection)

    def _too_fast(self) -> Refused:
        rate, burst = self._settings.command_rate, self._settings.command_burst
        text = f"A connection may send {rate:g} commands a second, in bursts of {burst}."
        return Refused("rate_limited", text)

    def _start(self, connection: Connection, command: Command) -> None:
        rematch = command if type(command) is commands.Rematch and not self.is_draining else None
        if rematch is None or not self._shortcuts.rematch(connection, rematch, self._after):
            self._tasks.spawn(self._run(connection, command))

    def _after(self, connection: Connection, undone: Command | None) -> None:
        if undone is None:
            self._next(connection)
        else:
            self._tasks.spawn(self._run(connection, undone))

    def _next(self, connection: Connection) -> None:
        if backlog := connection.backlog:
            if len(backlog) == 1 and not connection.transport.is_closing():
                connection.transport.resume_reading()
            self._start(connection, backlog.pop(0))
        else:
            connection.backlog = None
            if connection.is_gone:
                self._sign_out(connection)

    async def _run(self, connection: Connection, command: Command) -> None:
        if isinstance(command, _ADVICE) and connection.advising < _MOST_ADVICE:
            connection.advising += 1
            self._next(connection)
            await self._answer(connection, command)
            connection.advising -= 1
        else:
            await self._answer(connection, command)
            self._next(connection)

    async def _answer(self, connection: Connection, command: Command) -> None:
        try:
            if self.is_draining:
                raise Refused("unavailable", "The server is restarting.")
            if connection.presence is None and not isinstance(command, _OPEN_TO_ALL):
                raise Refused("not_signed_in", "Say hello first.")
            reply = await self._handlers[type(command)](connection, command)
        except Refused as refusal:
            _refuse(connection, command.id, refusal, command)
        except Exception:
            log.exception("The command %s failed", command.type)
            failure = Refused("unavailable", "The server failed to do that. The fault is logged.")
            _refuse(connection, command.id, failure, command)
        else:
            if not isinstance(command, commands.Hello):
                connection.confirm(command.id, reply)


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
