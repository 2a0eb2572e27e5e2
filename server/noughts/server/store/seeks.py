"""Tickets. A ticket stands for a player's seek, and waits in one pool for each of its variants."""

import asyncio
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from noughts.protocol import Refused
from noughts.protocol.events import Player
from noughts.server.game.model import Clock, Seat
from noughts.server.store.batcher import Batcher
from noughts.server.store.reader import Reader
from noughts.server.store.script_args import Search, Ticket


class Entrant(Struct, frozen=True, gc=False):
    seat: Seat
    ticket: str
    lead: int
    """Their rated games in the first seat less those in the second."""


class Paired(Struct, frozen=True, gc=False):
    """Both tickets are out of their pools. Make their game, or else `release` them."""

    variant: str
    own: Entrant
    other: Entrant


class Waiting(Struct, frozen=True, gc=False):
    retry: int | None
    """When a ticket that was seen comes into reach."""


class Over(Struct, frozen=True, gc=False):
    """The ticket was not stored: it has been cancelled, or its player has the matchmade `game`."""

    game: str | None


Result = Paired | Waiting | Over | Refused


def pool_clock(clock: Clock) -> str:
    # Format 1 wrote "+". Its servers cannot pair these tickets, so they must not find them.
    return f"{clock.initial}/{clock.increment}"


def clock_of_pool(text: str) -> tuple[int, int]:
    """The initial time and the increment that `pool_clock` wrote."""
    initial, increment = text.split("/")
    return int(initial), int(increment)


class SeekStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._batcher = batcher
        self._reader = reader

    def search(self, ticket: Ticket, search: Search, done: Callable[[Result], None]) -> None:
        self._batcher.submit(("seek", ticket, search), lambda reply: done(self._result(reply)))

    async def pair_with(self, own: Player, other: str, variant: str, clock: Clock) -> Paired | Over:
        """Look up the other's ticket, if it is for this variant and clock. Nothing is changed."""
        wanted = {"player": own.id, "kind": own.kind, "clock": pool_clock(clock), "id": ""}
        result = self._result(await self._batcher.call("pair_with", wanted, other, variant))
        assert isinstance(result, Paired | Over)
        return result

    def release(self, player: str, ticket: str) -> None:
        """Have the node that owns a paired ticket search for it again."""
        self._batcher.call("release", player, ticket)

    def cancel(
        self, player: str, ticket: str | None, then: Callable[[], None] = lambda: None
    ) -> asyncio.Future[str | None]:
        """Drop this ticket, or any. The result is the player's matchmade game, if they have one."""

        def cancelled(game: bytes | None) -> str | None:
            then()
            return game.decode() if game else None

        return self._batcher.call("unseek", player, ticket, then=cancelled)

    def _result(self, reply: list[Any] | Refused) -> Result:
        if isinstance(reply, Refused):
            return reply
        if reply[0] == b"waiting":
            return Waiting(reply[1] or None)
        if reply[0] == b"over":
            return Over(reply[1].decode() if reply[1] else None)
        variant = reply[1].decode()
        return Paired(variant, self._entrant(variant, reply[2]), self._entrant(variant, reply[3]))

    def _entrant(self, variant: str, fields: list[Any]) -> Entrant:
        ticket, (id, name, kind, registered), rating, lead = fields
        seat = Seat(id.decode(), name.decode(), kind.decode(), registered=registered)
        seat = self._reader.rating(seat.id, variant, rating).on(seat)
        return Entrant(seat, ticket.decode(), lead)
