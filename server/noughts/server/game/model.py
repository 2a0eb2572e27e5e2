"""A game. Times are milliseconds of realm time, and seats are 0 and 1."""

from typing import Annotated, Literal, TypeVar

import msgspec

from noughts.protocol import events
from noughts.rules import Line, Move
from noughts.server.game.modes import DIRECT, IN_TOURNAMENT, TRAITS, Traits

ENGINE_PREFIX = "engine:"
"""An engine's player id is this and its name."""

_T = TypeVar("_T")


class _Stored(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Stored as an array of its fields, so their order is part of the stored format."""


class Seat(_Stored, frozen=True):
    id: str
    name: str
    kind: events.Kind
    rating: int | None = None
    provisional: bool = False
    change: int | None = None
    registered: bool = False
    """No server of format 1, which would drop it, runs once a player has registered."""


class Clock(_Stored, frozen=True):
    initial: int
    increment: int
    left: tuple[int, int]
    """Each seat's time as of the game's `moved_at`."""

    @classmethod
    def new(cls, initial: int, increment: int) -> "Clock":
        return cls(initial, increment, (initial, initial))


class End(_Stored, frozen=True):
    winner: Annotated[int, msgspec.Meta(ge=0, le=1)] | None
    lines: tuple[Line, ...]
    reason: events.Reason
    draw: str | None = None
    """Why it was drawn although there were moves left."""


Lapse = Literal["declined", "withdrawn", "left", "expired"]


class Challenge(_Stored, frozen=True):
    player: Seat
    seat: Annotated[int, msgspec.Meta(ge=0, le=1)]
    """The one that is kept for them."""
    status: Literal["open", "accepted", Lapse]


class Game(_Stored, frozen=True, forbid_unknown_fields=True):
    """A new field goes last and has a default. See "Adding a field" in docs/storage.md."""

    id: str
    variant: str
    mode: events.Mode
    status: events.Status
    started: int
    """Unix time in seconds, for display."""
    moved_at: int
    """When the position or the status last changed."""
    rev: int = 0
    """Rises with every change."""
    seq: int = 0
    """Rises when the position or the status changes."""
    history: tuple[Move, ...] = ()
    answered: tuple[int, ...] = ()
    """For each move, the `seq` that it answered, by which a repeat is recognised."""
    clock: Clock | None = None
    end: End | None = None
    private: bool = False
    counted: bool = True
    """Whether its result goes on a scoreboard, or in a tournament changes ratings."""
    quiet: bool = False
    """No move for so long that it is left out of the live games."""
    away: tuple[int | None, int | None] = (None, None)
    """For each absent seat, when its time to return runs out."""
    rematch_offers: tuple[bool, bool] = (False, False)
    """Which seats have asked for a rematch."""
    rematch: str | None = None
    """The id of its rematch, once both have asked."""
    fork: str | None = None
    """The game that an undo after the end made."""
    invite: str | None = None
    seats: tuple[Seat | None, Seat | None] = (None, None)
    format: Literal[1, 2] = 1
    """A record of format 1 ends before this field. Every game in memory has format 2."""
    turn: Literal[0, 1] = 0
    """The seat to move."""
    began: int = 0
    """When play began."""
    movers: tuple[Literal[0, 1], ...] = ()
    """For each move, the seat that made it."""
    times: tuple[int | None, ...] = ()
    """For each move, how long after `began` it was made; `None` if that is not known."""
    starter: int | None = None
    """The seat whose command began play, and who was therefore there."""
    earlier: tuple[int, int, int] = (0, 0, 0)
    """Each seat's wins, and the draws, in the games that this one is a rematch of."""
    offer_ended: tuple[int, str] | None = None
    """The seat that ended the last offer of a rematch, and how."""
    versions: tuple[str, str, str] | None = None
    """Of its variant and of each seat's engine, where those come from a plugin folder."""
    notes: tuple[tuple[int, str, float | None], ...] = ()
    """Each with the `seq` that its move answered, its text and its value."""
    tournament: str | None = None
    challenge: Challenge | None = None
    direct: bool = False
    """It is rated, and its players chose each other."""
    refusal: str | None = None
    """Why a bot declined it, or its rematch."""

    @property
    def rules(self) -> str:
        """Its variant, in the version that it began with."""
        return _key(self.variant, self.versions[0]) if self.versions else self.variant

    def engine_key(self, index: int) -> str:
        """The engine in that seat, in the version that it began with."""
        seat = self.seats[index]
        name = seat.id.removeprefix(ENGINE_PREFIX) if seat else ""
        return _key(name, self.versions[1 + index]) if self.versions else name

    @property
    def traits(self) -> Traits:
        """What its mode allows."""
        if self.tournament:
            return IN_TOURNAMENT[self.mode]
        return DIRECT if self.direct else TRAITS[self.mode]

    @property
    def challenged(self) -> str | None:
        """The player whose answer it waits for."""
        return self.challenge.player.id if self.challenge and self.status == "waiting" else None

    @property
    def involved(self) -> list[str]:
        """Its players, and the one who was challenged to it, whether or not they came."""
        if self.challenge and self.challenge.status != "accepted":
            return [*self.players, self.challenge.player.id]
        return self.players

    @property
    def players(self) -> list[str]:
        """The ids of those who play over a connection, each once."""
        ids: list[str] = []
        for seat in self.seats:
            if seat and seat.kind != "engine" and seat.id not in ids:
                ids.append(seat.id)
        return ids

    @property
    def offered_by(self) -> int | None:
        """The seat whose offer of a rematch waits for an answer."""
        first, second = self.rematch_offers
        return None if first == second else int(second)

    @property
    def is_timed(self) -> bool:
        """Whether a clock makes it matter that its players are connected."""
        return self.clock is not None and not self.traits.one_screen

    @property
    def engine_to_move(self) -> str | None:
        seat = self.seats[self.turn]
        if seat and seat.kind == "engine" and self.status == "playing":
            return seat.id.removeprefix(ENGINE_PREFIX)
        return None


def _key(name: str, version: str) -> str:
    return f"{name}@{version}" if version else name


def with_seat(pair: tuple[_T, _T], seat: int, value: _T) -> tuple[_T, _T]:
    """`pair` with the item of one seat replaced."""
    return (pair[0], value) if seat else (value, pair[1])
