"""The arguments that the Lua operations take. Times are milliseconds of realm time."""

from typing import Literal, NamedTuple, TypedDict

Score = int | Literal[False]
"""Where a game is filed in an index, or `False` to take it out."""


class Start(TypedDict, total=False):
    """Players take their seats."""

    players: list[str]
    timed: bool
    limit: int
    """Refuse, as `full`, if a player already has this many unfinished games."""
    match: bool
    """A matchmade game. Refuse, as `busy`, if a player already has one."""
    ticket: str
    """Refuse unless the player still holds this ticket."""
    invite: tuple[str, int]
    exhibitions: int
    """How many to keep. Refuse if one is on, or if people are playing."""


class Finish(TypedDict, total=False):
    """A game ends."""

    players: list[str]
    keep: int
    match: bool
    history: list[str]
    private: bool
    score: tuple[str, str, int]
    """Player, scoreboard, and 1 for a win, 2 for a loss or 3 for a draw."""


class RatingChange(TypedDict):
    """Refused unless the stored rating is still `old`."""

    player: str
    variant: str
    old: bytes | Literal[False]
    new: bytes
    board: str
    rank: float


class Effects(TypedDict, total=False):
    """All that a write does, and demands, beyond the game's own record."""

    due: Score
    live: Score
    turns: dict[str, Score]
    present: dict[str, bool]
    """Refuse unless these players are still online, or offline, as given."""
    start: Start
    finish: Finish
    ratings: list[RatingChange]
    """By seat."""


class Write(NamedTuple):
    """Replaces a game's record if it is still `old` (`False`: if there is none)."""

    game: str
    old: bytes | Literal[False]
    new: bytes
    first: str | None
    second: str | None
    effects: Effects | None


class Entry(TypedDict):
    """A seeker in one variant: their rating, packed seat, and weight in the list of live games."""

    rating: int
    seat: bytes
    weight: int


class Ticket(TypedDict):
    id: str
    player: str
    kind: str
    clock: str
    since: int
    entries: dict[str, Entry]


class Terms(TypedDict):
    """How to search now, and the game to create if that finds an opponent."""

    again: bool
    """The ticket must already be there; if it is not, it has been matched or cancelled."""
    renewal: bool
    """The ticket may have been cleared away, but must not displace a newer one."""
    variants: list[str]
    bots: bool
    widen: int
    coin: bool
    game: str
    heads: dict[str, bytes]
    """For each variant, the game's record without its seats."""
    due: int
