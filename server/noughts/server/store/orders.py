"""An operator's orders, which `noughts admin` stores and any server carries out."""

from typing import NamedTuple

from msgspec import Struct, msgpack

from noughts.server.store.batcher import Batcher

LEASE_SECONDS = 3
THEMSELVES = "themselves"
"""The `operator` of an order that a player has left by deleting their account."""


class _Order(Struct, frozen=True, tag=True):
    """Each is safe to carry out twice, since a server may die part-way."""

    operator: str


class Rename(_Order, frozen=True, tag="rename"):
    player: str
    name: str
    locked: bool | None
    """`None` leaves it as it is."""


class Ban(_Order, frozen=True, tag="ban"):
    player: str
    reason: str


class Unban(_Order, frozen=True, tag="unban"):
    player: str


class Erase(_Order, frozen=True, tag="erase"):
    player: str


class ResetPassword(_Order, frozen=True, tag="reset-password"):
    player: str
    hashed: str


class EndGame(_Order, frozen=True, tag="end-game"):
    game: str


class EndTournament(_Order, frozen=True, tag="end-tournament"):
    tournament: str
    """Its id or its invite."""
    name: str | None
    """A new one for it."""


class Announce(_Order, frozen=True, tag="announce"):
    text: str
    seconds: float


Order = Rename | Ban | Unban | Erase | ResetPassword | EndGame | EndTournament | Announce


class Outcome(Struct, frozen=True):
    """How many of each thing an order changed, or why it was refused."""

    games: int = 0
    tournaments: int = 0
    refusal: str | None = None


class Action(Struct, frozen=True):
    """An entry in the log. A player is there by id, so that an erased one leaves no name."""

    time: int
    operator: str
    action: str
    player: str | None = None
    detail: str | None = None


class Announced(NamedTuple):
    id: str
    text: str
    seconds: float


class OrderStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def take(self) -> tuple[str, bytes] | None:
        """An order that is due, with its id, for the length of a lease."""
        found = await self._call("take_order", LEASE_SECONDS * 1000)
        return (found[0].decode(), found[1]) if found else None

    def keep(self, id: str) -> None:
        self._call("keep_order", id, LEASE_SECONDS * 1000)

    async def finish(self, id: str, outcome: Outcome, action: Action | None) -> None:
        logged = msgpack.encode(action) if action else False
        await self._call("finish_order", id, msgpack.encode(outcome), logged)

    async def announce(self, announced: Announced) -> None:
        id, text, seconds = announced
        await self._call("announce", id, text, round(seconds * 1000))

    async def announcement(self) -> Announced | None:
        found = await self._call("announcement")
        return Announced(found[0].decode(), found[1].decode(), found[2] / 1000) if found else None
