"""The maps that the Lua operations take. Times are milliseconds of realm time."""

from typing import Literal, TypedDict

Score = int | Literal[False]
"""A game's score in an index, or `False` to take it out."""

WIN, LOSS, DRAW = 1, 2, 3
"""Their places in a stored scoreboard, counted from 1 as Lua does."""

Write = tuple[str, bytes | bool, bytes, str | bool, str | bool, "Updates | bool"]
"""A game's id, its old record, its new record, its two players' ids, and the updates.

It is applied only if Redis still has the old record. `False` stands for "none".
"""


class Start(TypedDict, total=False):
    """Players take their seats."""

    players: list[str]
    timed: bool
    """Their coming and going counts."""
    limit: int
    """Rejected as `full` if a player already has this many unfinished games."""
    match: bool
    """A matchmade game. Rejected as `busy` if a player already has one."""
    contest: bool
    """A tournament's game."""
    pair: bool
    """Play begins between two who chose each other. Rejected as `contest` if one of them has been
    given a tournament's game since they made their offer."""
    invite: tuple[str, int]
    """Its code and lifetime."""
    exhibition: int
    """How many to keep."""


class Finish(TypedDict, total=False):
    """A game ends."""

    players: list[str]
    keep: int
    match: bool
    history: list[str]
    """The players in whose history it goes."""
    list: Literal["private", "aborted"]
    """Where it goes, if not in the public history. Only an operator's orders read the aborted."""
    score: tuple[str, str, int]
    """Player, scoreboard, and `WIN`, `LOSS` or `DRAW`."""


RatingChange = tuple[str, str, bytes | bool, bytes, str, float]
"""Player, variant, old rating, new rating, leaderboard and rank."""


NewChallenge = TypedDict(
    "NewChallenge", {"from": str, "to": str, "most": tuple[int, int, int] | Literal[False]}
)
"""`most` limits the unaccepted in a minute, those to one player, and those that wait for them."""


class Updates(TypedDict, total=False):
    """All that a write does, and requires, beyond the game's own record."""

    due: Score
    live: tuple[Score, str]
    """With its variant, which has a live list of its own."""
    turns: dict[str, float | Literal[False]]
    """By queue, a score as `lua/turns.lua` describes it."""
    start: Start
    finish: Finish
    ratings: list[RatingChange]
    """By seat. Rejected unless both old ratings are still stored."""
    tickets: dict[str, str]
    """Rejected unless each of these players still has this ticket."""
    online: dict[str, bool]
    """The game has been reviewed. Rejected unless its players' presence is still as given."""
    present: str
    """Rejected as `absent` unless this player is."""
    recheck: bool
    """Have its players' presence reviewed."""
    offer: tuple[list[str], str | Literal[False]]
    """Whose offers list it, and who is challenged or offered a rematch; `False` for nobody."""
    challenge: NewChallenge
    accepted: tuple[str, str]
    """Who made the challenge, and who has accepted it."""
    upgraded: bool
    """Rejected as `older` while a server runs that would drop the fields that the game needs."""
    seating: tuple[str, int, tuple[str, str], bytes]
    """A tournament, a lease, the players and the log's entry. Rejected if the lease is not the
    latest, or if a player has stopped since it was taken."""
    seat_cost: float
    """With `seating`: what each seat takes of its address's minute. Rejected if neither has it."""
    result: tuple[str, bytes]
    """A tournament and the log's entry."""
    only_exhibition: tuple[str | Literal[False], int]
    """A variant or none, and `RANK_OF_BOTS`. Rejected if there is such an exhibition already."""
    spawn: Write
    """A new game, which is stored only together with this write."""


class Ticket(TypedDict):
    id: str
    player: str
    kind: str
    clock: str
    since: int


Attempt = Literal["first", "again", "renewal"]
"""`again` needs the ticket to be there still. `renewal` may store it, but replaces no other."""


class Search(TypedDict):
    """How to look for an opponent for a ticket."""

    attempt: Attempt
    variants: list[str]
    unrated: float
    """The rating of a player who has none."""
    bots: bool
    widen: int


class NewTournament(TypedDict):
    invite: str
    organiser: str
    address: str
    """The hash of the organiser's."""
    public: bool
    summary: bytes
    keep: int
    """How long the lists that name it are kept."""
    most: int
    """Unfinished tournaments in the realm."""
    limits: list[tuple[str, str, int]]
    """Each is a rejection's name, whose tournaments are counted, and how many they may have."""


class Effects(TypedDict, total=False):
    """What appending to a tournament's log requires and does, besides."""

    lease: int
    enters: tuple[str, int, int]
    """A player, how many tournaments they may be in, and how long their lists are kept."""
    stops: str
    """A player whom the step that is under way must not seat."""
    leaves: str
    closes: tuple[bytes, str, int, bool]
    """Its summary, its invite, how long it is kept, and whether it is listed as finished."""
