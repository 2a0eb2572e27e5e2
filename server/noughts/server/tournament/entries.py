"""The entries of a tournament's log, which is all that is stored of it.

Each is stored as an array of its tag and its fields, so a new field goes last and has a default.
Times are milliseconds of realm time, unless they are said to be Unix times. Players are ids.
"""

from typing import Literal

from msgspec import Struct

from noughts.protocol.events import Format
from noughts.server.game.model import Game, Seat

Stop = Literal["paused", "left", "removed"]
Trouble = Literal["absent", "busy", "idle"]
"""Why someone cannot play: not connected, in another game, or they made no move in their last."""
Ending = Literal["finished", "organiser", "no_pairings", "deserted", "limit"]


class _Entry(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    at: int


class Created(_Entry, frozen=True):
    """The first entry: the tournament's terms."""

    id: str
    invite: str
    name: str
    format: Format
    variant: str
    organiser: Seat
    rated: bool
    private: bool
    allow: Literal["anyone", "people", "bots"]
    initial: int
    increment: int
    rest: int
    """Between a player's games."""
    length: int | None
    """An arena's."""
    rounds: int | None
    """A Swiss's."""
    max_entrants: int
    created: int
    """Unix time."""
    starts: float | None
    """Unix time, so that an outage does not put it off."""


class Joined(_Entry, frozen=True):
    """Someone enters, or goes on after a pause."""

    player: Seat


class Renamed(_Entry, frozen=True):
    player: str
    name: str
    registered: bool = False


class Stopped(_Entry, frozen=True):
    player: str
    state: Stop
    trouble: Trouble | None = None
    """Set if they did not choose it."""


class Missing(_Entry, frozen=True):
    """A player was due to play and could not; or with no `trouble`, they can again."""

    player: str
    trouble: Trouble | None


class Started(_Entry, frozen=True):
    pass


class Round(_Entry, frozen=True):
    """The next round's pairings. The first of a pair has the first seat in their first game."""

    pairs: tuple[tuple[str, str], ...]
    bye: str | None


class Began(_Entry, frozen=True):
    """Stored by the write that creates the game."""

    game: str
    players: tuple[str, str]


class Finished(_Entry, frozen=True):
    """Stored by the write that ends the game."""

    game: str
    winner: int | None
    void: bool = False
    idle: bool = False
    """The loser made no move, or went away."""


class Forfeited(_Entry, frozen=True):
    """A pairing's next game is not played. `came` is by seat."""

    players: tuple[str, str]
    came: tuple[bool, bool]


class Ended(_Entry, frozen=True):
    ending: Ending
    ended: int
    """Unix time."""


Entry = (
    Created
    | Joined
    | Renamed
    | Stopped
    | Missing
    | Started
    | Round
    | Began
    | Finished
    | Forfeited
    | Ended
)


def result_of(game: Game) -> Finished:
    """The entry for a game that is over."""
    end = game.end
    if end is None or end.reason == "aborted":
        return Finished(game.moved_at, game.id, None, void=True)
    never_moved = end.winner is not None and 1 - end.winner not in game.movers
    idle = end.reason == "abandoned" or (end.reason == "timeout" and never_moved)
    return Finished(game.moved_at, game.id, end.winner, idle=idle)
