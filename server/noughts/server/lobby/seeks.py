"""Waiting for a rated game. Redis holds the tickets and pairs them; this node owns their timers.

A seek searches when it is made, and again only at the moment when a ticket that it saw comes into
reach. A newcomer does its own search, so waiting costs nothing however many wait.
"""

import asyncio
import random
import time
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from noughts.protocol import Refused, commands, replies
from noughts.protocol.events import SeekEnded
from noughts.server import metrics
from noughts.server.catalog import Catalog
from noughts.server.codes import new_code
from noughts.server.games.actions import new_clock
from noughts.server.games.effects import weight
from noughts.server.games.game import Clock, Game, Seat, head, pack
from noughts.server.games.rooms import Rooms
from noughts.server.games.timing import Timing, ms
from noughts.server.lobby.stand_ins import StandIns
from noughts.server.players.ratings import Rating
from noughts.server.players.roster import Presence
from noughts.server.session import Message, Session
from noughts.server.settings import Settings
from noughts.server.store.shapes import Entry, Terms, Ticket
from noughts.server.store.store import Store
from noughts.server.tasks import Tasks

_USUAL_CLOCK = commands.TimeControl(initial=60, increment=2)
_BOTS_PATIENCE = 4
"""Bots wait this many times as long for an engine, so that people and other bots find them."""


@dataclass(slots=True, eq=False)
class _Seek:
    session: Session
    ticket: Ticket
    clock: Clock
    seats: dict[str, Seat]
    computer_at: int | None
    timer: asyncio.TimerHandle | None = None


class Seeks:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        rooms: Rooms,
        catalog: Catalog,
        stand_ins: StandIns,
        tasks: Tasks,
    ) -> None:
        self._settings = settings
        self._timing = Timing(settings)
        self._store = store
        self._rooms = rooms
        self._catalog = catalog
        self._stand_ins = stand_ins
        self._tasks = tasks
        self.waiting: dict[str, _Seek] = {}
        store.on_mail(
            "unseeked", lambda player, ticket: self._lost(player.decode(), ticket.decode())
        )

    async def seek(self, session: Session, command: commands.Seek) -> None:
        player = session.player
        variants = dict.fromkeys(map(self._catalog.variant, command.variants))
        [fields] = await self._store.players([player.id])
        seats = {name: Rating.read(fields, name).on(player.seat()) for name in variants}
        clock = new_clock(command.clock or _USUAL_CLOCK)
        earlier = self.waiting.get(player.id)
        since = earlier.ticket["since"] if earlier else self._store.clock.now()
        ticket = Ticket(
            id=new_code(),
            player=player.id,
            kind=player.kind,
            clock=f"{clock.initial}+{clock.increment}",
            since=since,
            entries={
                name: Entry(rating=seat.rating or 0, seat=pack(seat), weight=weight(seat))
                for name, seat in seats.items()
            },
        )
        wait = self._settings.computer_wait * (_BOTS_PATIENCE if player.kind == "bot" else 1)
        computer_at = since + ms(wait) if command.computer else None
        await self._search(_Seek(session, ticket, clock, seats, computer_at), again=False)

    async def unseek(self, session: Session, command: commands.Unseek) -> replies.MaybeGame:
        player = session.player.id
        game = await self._store.unseek(player, None, lambda _: self._end(player, None, session))
        return replies.MaybeGame(game=game.decode() if game else None)

    def leave(self, session: Session) -> None:
        """A ticket dies with its connection."""
        seek = self.waiting.get(session.player.id)
        if seek and seek.session is session:
            self._end(session.player.id, None, session)
            self._store.unseek(session.player.id, seek.ticket["id"], None)

    def matched(self, player: Presence, game: str) -> None:
        if seek := self.waiting.get(player.id):
            metrics.QUEUE_WAIT.observe(
                max(0, self._store.clock.now() - seek.ticket["since"]) / 1000
            )
            self._end(player.id, game)

    def announce(self) -> None:
        """File every ticket again after a break, when it may have been cleared away."""
        for seek in list(self.waiting.values()):
            self._search(seek, again=False, renewal=True)

    def _search(self, seek: _Seek, again: bool, renewal: bool = False) -> asyncio.Future[Any]:
        now, player = self._store.clock.now(), seek.ticket["player"]
        computer = seek.computer_at is not None and now >= seek.computer_at

        def searched(result: str, detail: Any = None) -> None:
            if not (again or renewal):
                if result == "busy":
                    raise Refused("forbidden", "Finish your rated game first.", detail.decode())
                self._end(player, None, seek.session)
                self.waiting[player] = seek
            if result == "matched":
                self._rooms.show_record(detail)
            elif self.waiting.get(player) is not seek:
                return
            elif result == "waiting":
                self._wait(seek, detail or None, computer)
            else:
                self._end(player, detail and detail.decode())

        return self._store.seek(
            seek.ticket, self._terms(seek, again, renewal, computer, now), searched
        )

    def _terms(self, seek: _Seek, again: bool, renewal: bool, computer: bool, now: int) -> Terms:
        blank = Game(new_code(), "", "match", "playing", int(time.time()), now, clock=seek.clock)
        return Terms(
            again=again,
            renewal=renewal,
            variants=list(seek.seats),
            bots=computer and seek.ticket["kind"] == "human",
            widen=ms(self._settings.widen_time),
            coin=random.random() < 0.5,
            game=blank.id,
            heads={name: head(replace(blank, variant=name)) for name in seek.seats},
            due=self._timing.deadline(blank),
        )

    def _wait(self, seek: _Seek, retry: int | None, computer: bool) -> None:
        if computer:
            self._tasks.spawn(self._stand_ins.seat(seek.seats, seek.clock, seek.ticket["id"]))
        if seek.timer:
            seek.timer.cancel()
        if times := [at for at in (retry, None if computer else seek.computer_at) if at]:
            delay = self._store.clock.seconds_until(min(times)) + 0.002
            seek.timer = asyncio.get_running_loop().call_later(delay, self._search, seek, True)

    def _lost(self, player: str, ticket: str) -> None:
        seek = self.waiting.get(player)
        if seek and seek.ticket["id"] == ticket:
            self._end(player, None)

    def _end(self, player: str, game: str | None, by: Session | None = None) -> None:
        if seek := self.waiting.pop(player, None):
            if seek.timer:
                seek.timer.cancel()
            if seek.session is not by:
                seek.session.send(Message.of(SeekEnded(game=game)))
