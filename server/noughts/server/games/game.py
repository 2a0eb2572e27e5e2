"""A game as it is stored. Times are milliseconds of realm time."""

from typing import TypeVar

import msgspec

from noughts.protocol.events import Kind, Mode, Reason, Status
from noughts.rules import Line, Move

ENGINE_PREFIX = "engine:"
RATED = ("match", "exhibition")

_T = TypeVar("_T")


class _Record(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Stored as an array of its fields, in order. Structs copy and encode several times faster
    than named tuples, and every move does both."""


class Seat(_Record, frozen=True):
    id: str
    name: str
    kind: Kind
    rating: int | None = None
    provisional: bool = False
    change: int | None = None


class Clock(_Record, frozen=True):
    initial: int
    increment: int
    left: tuple[int, int]
    """Each seat's time as of the game's `moved_at`."""

    @classmethod
    def new(cls, initial: int, increment: int) -> "Clock":
        return cls(initial, increment, (initial, initial))


class End(_Record, frozen=True):
    winner: int | None
    lines: tuple[Line, ...]
    reason: Reason


class Game(_Record, frozen=True):
    """`seats` must stay last: see `head`."""

    id: str
    variant: str
    mode: Mode
    status: Status
    started: int
    """Unix time in seconds, for display."""
    moved_at: int
    rev: int = 0
    seq: int = 0
    history: tuple[Move, ...] = ()
    answered: tuple[int, ...] = ()
    """For each move, the `seq` that it answered, by which a repeat is recognised."""
    clock: Clock | None = None
    end: End | None = None
    private: bool = False
    counted: bool = True
    quiet: bool = False
    """No move for so long that it is left out of the live games."""
    away: tuple[int | None, int | None] = (None, None)
    """For each absent seat, when its time to return runs out."""
    offers: tuple[bool, bool] = (False, False)
    rematch: str | None = None
    fork: str | None = None
    """The game that an undo after the end made."""
    invite: str | None = None
    seats: tuple[Seat | None, Seat | None] = (None, None)

    @property
    def turn(self) -> int:
        return len(self.history) & 1

    @property
    def rated(self) -> bool:
        return self.mode in RATED

    @property
    def players(self) -> list[str]:
        """The ids of those who play over a connection, each once."""
        ids: list[str] = []
        for seat in self.seats:
            if seat and seat.kind != "engine" and seat.id not in ids:
                ids.append(seat.id)
        return ids

    @property
    def engine_to_move(self) -> str | None:
        seat = self.seats[len(self.history) & 1]
        if seat and seat.kind == "engine" and self.status == "playing":
            return seat.id.removeprefix(ENGINE_PREFIX)
        return None


pack = msgspec.msgpack.Encoder().encode
unpack = msgspec.msgpack.Decoder(Game).decode


def head(game: Game) -> bytes:
    """The record of a game with no seats yet, up to where two packed seats complete it."""
    return pack(game)[:-2]


def with_seat(pair: tuple[_T, _T], seat: int, value: _T) -> tuple[_T, _T]:
    """`pair` with the item of one seat replaced."""
    return (pair[0], value) if seat else (value, pair[1])
