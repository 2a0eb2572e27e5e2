"""A game as it is stored. Times are milliseconds of realm time."""

from typing import NamedTuple, TypeVar

import msgpack

from noughts.protocol.events import Kind, Mode, Reason, Status
from noughts.rules import Line, Move

ENGINE_PREFIX = "engine:"

_T = TypeVar("_T")


class Seat(NamedTuple):
    id: str
    name: str
    kind: Kind
    rating: int | None = None
    provisional: bool = False
    change: int | None = None


class Clock(NamedTuple):
    initial: int
    increment: int
    left: tuple[int, int]
    """Each seat's time as of the game's `moved_at`."""

    @classmethod
    def new(cls, initial: int, increment: int) -> "Clock":
        return cls(initial, increment, (initial, initial))


class End(NamedTuple):
    winner: int | None
    lines: tuple[Line, ...]
    reason: Reason


class Game(NamedTuple):
    """The fields, in this order, are the stored format. `seats` must stay last: see `head`."""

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
        return self.mode == "match" or self.mode == "exhibition"

    @property
    def players(self) -> list[str]:
        """The ids of those who play over a connection, each once."""
        ids = [seat.id for seat in self.seats if seat and seat.kind != "engine"]
        return ids[:1] if self.mode == "self" else ids

    @property
    def engine_to_move(self) -> str | None:
        seat = self.seats[len(self.history) & 1]
        if seat and seat.kind == "engine" and self.status == "playing":
            return seat.id.removeprefix(ENGINE_PREFIX)
        return None


pack = msgpack.Packer().pack


def head(game: Game) -> bytes:
    """The record of a game with no seats yet, up to where two packed seats complete it."""
    return pack(game)[:-2]


def unpack(record: bytes) -> Game:
    game = Game(*msgpack.unpackb(record, use_list=False))
    first, second = game.seats
    return game._replace(
        history=tuple(map(Move._make, game.history)),
        clock=game.clock and Clock(*game.clock),
        end=game.end and End(*game.end),
        seats=(first and Seat(*first), second and Seat(*second)),
    )


def with_seat(pair: tuple[_T, _T], seat: int, value: _T) -> tuple[_T, _T]:
    """`pair` with the item of one seat replaced."""
    return (pair[0], value) if seat else (value, pair[1])
