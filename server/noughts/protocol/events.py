"""What the server sends unasked, and the values that events and replies share."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from noughts.rules import Cell, Move, Region

# The values that this release knows. A field takes any other string too, from a newer server.
Kind = Literal["human", "engine", "bot"]
Mode = Literal["friend", "engine", "self", "match", "exhibition"]
Status = Literal["waiting", "playing", "over"]
Reason = Literal["rules", "resigned", "timeout", "abandoned", "aborted", "engine_failed"]
Format = Literal["arena", "swiss", "round-robin"]

_SeatNumber = Annotated[int, Field(ge=0, le=1)]


class Model(BaseModel):
    """An immutable message or part of one. Fields from a newer server are ignored."""

    model_config = ConfigDict(frozen=True)


class Player(Model):
    """A person, a remote bot, or an installed engine, whose id is `engine:` and its name.

    A person or a bot that is not `registered` is a guest, who may have chosen any name.
    """

    id: str
    name: str
    kind: Kind | str
    registered: bool = False

    @property
    def tag(self) -> str | None:
        """What to show beside a guest's name to tell them from others: the start of their id."""
        return None if self.registered or self.kind == "engine" else self.id[:4]


class Seat(Player):
    """A player in a game. `away` is the seconds that an absent player has left to return."""

    rating: int | None = None
    provisional: bool = False
    change: int | None = None
    away: float | None = None


class Clock(Model):
    """Seconds. `remaining` is by seat, as of sending; the clock of seat `running` counts down.

    `first_move` is the time left for that seat's first move, where the game ends without it.
    """

    initial: float
    increment: float
    remaining: tuple[float, float]
    running: _SeatNumber | None
    first_move: float | None = None


class Outcome(Model):
    """How a game ended. `winner` is a seat, or `None` for a draw or an aborted game.

    `draw` says why a game was drawn although there were moves left.
    """

    winner: _SeatNumber | None
    lines: tuple[tuple[tuple[int, int], ...], ...]
    reason: Reason | str
    draw: Literal["repetition", "length"] | str | None = None


class Effect(Model):
    """What a move did, where it did more or less than put its mark on an empty cell.

    `action` is what happened on the move's own cell: a mark was put there (`place`), was lifted
    (`lift`) or slid there from `origin` (`slide`), or none of those (`choose`). `removed` has the
    other marks that went, and `added` those that appeared on other cells.
    """

    action: Literal["place", "lift", "slide", "choose"] | str
    origin: Cell | None = None
    removed: tuple[Move, ...] = ()
    added: tuple[Move, ...] = ()


class Score(Model):
    """The results of a game and those that it is a rematch of. `wins` is by this game's seats."""

    wins: tuple[int, int]
    draws: int


class OfferEnded(Model):
    """Why the last offer of a rematch came to nothing, and whose doing that was.

    `text` is the reason that a bot gave.
    """

    seat: _SeatNumber
    reason: Literal["declined", "withdrawn", "left"] | str
    text: str | None = None


class Note(Model):
    """What an engine or a bot said of its move. `value` is from -1 to 1, for the mover."""

    text: str = ""
    value: float | None = None


class Seeker(Model):
    """A player who waits for a rated game in any of `variants`, with their rating in each."""

    player: Player
    variants: tuple[str, ...]
    ratings: tuple[int, ...]
    initial: float
    increment: float


class Summary(Model):
    """A game in a list. `rows` is empty if its variant is no longer installed."""

    game: str
    variant: str
    mode: Mode | str
    status: Status | str
    rated: bool
    private: bool
    seats: tuple[Seat | None, Seat | None]
    rows: tuple[str, ...]
    regions: tuple[Region, ...]
    moves: int
    outcome: Outcome | None
    started: int
    watchers: int
    tournament: str | None = None
    faint: tuple[Cell, ...] = ()


class TournamentSummary(Model):
    """A tournament's terms, and how far it has come. `total` is its number of entrants.

    `initial` and `increment` are its clock. `round` is 0 before the first, and in an arena.
    `created`, `starts` and `ended` are Unix times; `starts` is `None` if it waits to be started.
    Once it is over, `winner_count` share rank 1, and `winners` has the first three of them.
    """

    tournament: str
    name: str
    format: Format | str
    variant: str
    status: Status | str
    organiser: Player
    rated: bool
    private: bool
    allow: Literal["anyone", "people", "bots"] | str
    initial: float
    increment: float
    rest: float
    minutes: float | None
    round: int
    rounds: int | None
    total: int
    max_entrants: int
    created: int
    starts: float | None
    ended: int | None
    winners: tuple[Player, ...]
    winner_count: int


class TournamentStanding(Model):
    """An entrant. Those who are level share a `rank`. `tiebreak` is Sonneborn-Berger.

    `recent` is their last results, oldest first: W, D, L, or B for a bye. `double` says that their
    next game of an arena counts double. `game` is the one that they are playing. `namesake` is 2
    for the second entrant of a name, 3 for the third, and otherwise 1.
    """

    rank: int
    player: Player
    points: float
    wins: int
    draws: int
    losses: int
    byes: int
    tiebreak: float
    recent: str
    double: bool
    state: Literal["active", "paused", "left", "removed"] | str
    game: str | None
    namesake: int


class Event(Model):
    """A message that answers no command."""

    type: str


class Game(Event):
    """The whole truth about a game.

    `movers` has the seat that made each move of `history`, and `effect` is that of the last one.
    `faint` has the cells whose marks are to be drawn faint.
    """

    type: Literal["game"] = "game"
    game: str
    seq: int
    rev: int
    variant: str
    mode: Mode | str
    status: Status | str
    rated: bool
    private: bool
    seats: tuple[Seat | None, Seat | None]
    turn: _SeatNumber
    rows: tuple[str, ...]
    legal: tuple[Move, ...]
    history: tuple[Move, ...]
    regions: tuple[Region, ...]
    clock: Clock | None
    outcome: Outcome | None
    rematch: tuple[bool, bool]
    next: str | None
    score: Score | None = None
    offer_ended: OfferEnded | None = None
    counted: bool = True
    tournament: str | None = None
    challenged: Player | None = None
    movers: tuple[_SeatNumber, ...] = ()
    faint: tuple[Cell, ...] = ()
    effect: Effect | None = None

    def mover(self, index: int) -> int:
        """The seat that made `history[index]`. A server that sends no `movers` alternates them."""
        return self.movers[index] if self.movers else range(len(self.history))[index] % 2


class Watchers(Event):
    """How many connections watch a game, on all servers."""

    type: Literal["watchers"] = "watchers"
    game: str
    count: int


class Value(Event):
    """The result of position `seq` under best play: `winner` (`None`: a draw) after `moves`."""

    type: Literal["value"] = "value"
    game: str
    seq: int
    winner: _SeatNumber | None
    moves: int


class Estimate(Event):
    """In place of a `value` that is not proved: from -1, a win for seat 1, to 1, for seat 0."""

    type: Literal["estimate"] = "estimate"
    game: str
    seq: int
    estimate: float


class Noted(Event):
    """The latest note of each seat, as of position `seq`; `None` if its last move had none."""

    type: Literal["noted"] = "noted"
    game: str
    seq: int
    notes: tuple[Note | None, Note | None]


class Busy(Event):
    """The engine that is to move in position `seq` waits for a worker, behind `ahead` others."""

    type: Literal["busy"] = "busy"
    game: str
    seq: int
    ahead: int


class Said(Event):
    """The player in `seat` has sent a phrase. Only the game's two players get it."""

    type: Literal["said"] = "said"
    game: str
    seat: _SeatNumber
    phrase: str
    text: str


class Renamed(Event):
    """You have a new name or have registered, perhaps from another of your connections."""

    type: Literal["renamed"] = "renamed"
    player: Player


class SignedOut(Event):
    """This connection's token no longer signs you in, and the server is closing the connection.

    `text` says why in a sentence.
    """

    type: Literal["signed_out"] = "signed_out"
    cause: Literal["revoked", "banned", "deleted"] | str
    text: str


class Announcement(Event):
    """The operator's message to everyone, to show for `seconds` more. It replaces any other.

    One that is sent again, after a reconnection, has the same `announcement`. An empty `text`
    withdraws the last.
    """

    type: Literal["announcement"] = "announcement"
    announcement: str
    text: str
    seconds: float


class CatalogChanged(Event):
    """A variant or an engine has come, gone or changed. Ask for the `catalog` again."""

    type: Literal["catalog_changed"] = "catalog_changed"


class SeekEnded(Event):
    """This connection's seek was matched to `game`, or ended from another connection."""

    type: Literal["seek_ended"] = "seek_ended"
    game: str | None


class Lobby(Event):
    """One page of the live public games, best first.

    `displaced` has games that were on this page and are still live, so that a list can keep them.
    """

    type: Literal["lobby"] = "lobby"
    page: int
    pages: int
    total: int
    games: tuple[Summary, ...]
    variant: str | None = None
    kind: Literal["people", "ais"] | str | None = None
    displaced: tuple[Summary, ...] = ()


class Activity(Event):
    """How many are online and playing, who is waiting, and the game that is on TV."""

    type: Literal["activity"] = "activity"
    online: int
    playing: int
    waiting: int
    seekers: tuple[Seeker, ...]
    tv: Summary | None


class Tv(Event):
    """TV now shows `game`, whose events follow."""

    type: Literal["tv"] = "tv"
    game: str


class Challenge(Event):
    """`challenger` has challenged `player`. Both are told, and told again how it ended.

    `player` accepts with `join` and the `invite`, and would have `seat`. `initial` and `increment`
    are the clock, if there is one. `seconds` is how long it stays open. `reason` is a bot's.
    """

    type: Literal["challenge"] = "challenge"
    game: str
    invite: str | None
    status: Literal["open", "accepted", "declined", "withdrawn", "left", "expired"] | str
    challenger: Player
    player: Player
    variant: str
    rated: bool
    seat: _SeatNumber
    initial: float | None
    increment: float | None
    seconds: float | None
    reason: str | None


class Tournament(Event, TournamentSummary):
    """A tournament that you watch, with one page of its standings.

    `seconds` is the time, as of sending, to a set start or to an arena's end. `games` counts
    the results. Once it is over, `ending` says why, and `podium` has up to 40 rows of ranks 1 to 3.
    """

    type: Literal["tournament"] = "tournament"
    invite: str
    page: int
    pages: int
    standings: tuple[TournamentStanding, ...]
    podium: tuple[TournamentStanding, ...]
    games: int
    seconds: float | None
    ending: Literal["finished", "organiser", "no_pairings", "deserted", "limit"] | str | None


class TournamentBoards(Event):
    """The games in progress in a tournament that you watch: the top 12 of `total`, best first.

    `displaced` has those that were listed before, so that a list can keep them to their end.
    """

    type: Literal["tournament_boards"] = "tournament_boards"
    tournament: str
    total: int
    games: tuple[Summary, ...]
    displaced: tuple[Summary, ...]


class Entrant(Event):
    """Your own place in a tournament that you have entered, after `hello` and as it changes.

    `waiting_for` says what comes next, and `text` says so in a sentence. It is `None` while you
    play, are not active, or it is over. `seconds` is as in `tournament`.
    """

    type: Literal["entrant"] = "entrant"
    tournament: str
    name: str
    format: Format | str
    variant: str
    status: Status | str
    round: int
    rounds: int | None
    total: int
    page: int
    standing: TournamentStanding
    waiting_for: Literal["start", "pairing", "round", "game", "opponent", "you"] | str | None
    opponent: Player | None
    text: str
    seconds: float | None


BY_TYPE: dict[str, type[Event]] = {
    event.model_fields["type"].default: event for event in Event.__subclasses__()
}
"""Every event, by its `type`."""
