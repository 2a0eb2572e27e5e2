"""What an `ok` or an `error` carries."""

from typing import Literal

from noughts.protocol._errors import Code
from noughts.protocol.events import Effect, Model, Note, Player, Summary, TournamentSummary
from noughts.rules import Cell, Move, Region


class SignedIn(Model):
    """`games` lists your unfinished games; a `game` event follows for each.

    `missed` has the games that ended while you were away. Each is given once.
    """

    player: Player
    token: str
    games: tuple[str, ...]
    missed: tuple[Summary, ...] = ()


class VariantInfo(Model):
    """A variant. `description` is one line and `rules` is how to play.

    `max_moves` is `None` if each move fills one empty cell and passes the turn. Otherwise a game is
    drawn after that many moves, or when a position occurs for the third time.
    """

    name: str
    title: str
    description: str
    rules: str
    width: int
    height: int
    falls: bool
    marks: tuple[str, str] = ("", "")
    max_moves: int | None = None


class EngineInfo(Model):
    """An engine, and the variants that it plays."""

    name: str
    title: str
    description: str
    variants: tuple[str, ...]


class Phrase(Model):
    """Something that a player may `say`."""

    name: str
    text: str


class Catalog(Model):
    """What is installed, in menu order, and the seconds until a seek may get a computer.

    `address` is where others reach this site, for links made by a client that came by `localhost`.
    `max_games` is how many unfinished games a player may have, if there is a limit.
    """

    variants: tuple[VariantInfo, ...]
    engines: tuple[EngineInfo, ...]
    computer_wait: float
    phrases: tuple[Phrase, ...] = ()
    address: str | None = None
    max_games: int | None = None


class Renamed(Model):
    """You, under the new name."""

    player: Player


class Transfer(Model):
    """A code for `hello` that works once, for `seconds`."""

    code: str
    seconds: float


class Opened(Model):
    """A game's id, and to the creator of a game that waits for a friend, its invite."""

    game: str
    invite: str | None = None


class MaybeGame(Model):
    """The game that the command led to, if there is one yet."""

    game: str | None


class Hint(Model):
    """A best move in position `seq`, with its reason as a word and as a sentence."""

    seq: int
    move: Move
    reason: str
    text: str


class Scoreboard(Model):
    """On one screen, `wins` are the first seat's and `losses` are the second seat's wins."""

    wins: int
    losses: int
    draws: int
    played: int
    run: int
    best_run: int


class Rating(Model):
    """A Glicko-2 rating in one variant, and the rated games behind it."""

    variant: str
    rating: int
    deviation: int
    provisional: bool
    wins: int
    losses: int
    draws: int


class Standing(Rating):
    """A row of a leaderboard. `available` says that the player can be challenged now."""

    rank: int
    player: Player
    available: bool = False


class Leaderboard(Model):
    """Established players by rating, then provisional ones."""

    page: int
    pages: int
    total: int
    standings: tuple[Standing, ...]
    variant: str | None = None


class Profile(Model):
    """A player, with a rating for each variant that they have played rated.

    `challenges` says whether they take any. `variants` is what a bot or an engine plays, if known.
    """

    player: Player
    ratings: tuple[Rating, ...]
    online: bool = False
    challenges: bool = True
    variants: tuple[str, ...] | None = None


class Bots(Model):
    """The first 100 of `total`, those who have been listed longest first."""

    total: int
    bots: tuple[Profile, ...]


class History(Model):
    """A page of finished games. `next` is the `before` of the following page, if there is one."""

    games: tuple[Summary, ...]
    next: int | None


class RatingPoint(Model):
    """A rating after `game`, which began at Unix time `time` and moved it by `change`."""

    variant: str
    game: str
    time: int
    rating: int
    change: int


class RatingHistory(Model):
    """Oldest first, in all variants."""

    points: tuple[RatingPoint, ...]


class QrCode(Model):
    """One string for each row, with `#` for a dark square and `.` for a light one. No border."""

    rows: tuple[str, ...]


class Value(Model):
    """The result under best play: `winner` (`None`: a draw) after `moves` more moves."""

    winner: int | None
    moves: int


class Step(Model):
    """A position, and the `move` that led to it, with the `best` moves that there were instead.

    It has a `value` where that is proved, and otherwise an `estimate`, as in those two events.
    `mover` is the seat that made the move.
    """

    rows: tuple[str, ...]
    regions: tuple[Region, ...]
    move: Move | None
    value: Value | None
    verdict: Literal["best", "good", "mistake"] | str | None
    best: tuple[Move, ...]
    estimate: float | None = None
    note: Note | None = None
    mover: int | None = None
    faint: tuple[Cell, ...] = ()
    effect: Effect | None = None


class Analysis(Model):
    """`steps[0]` is the start and `steps[n]` follows move n; `losing_move` is such an n."""

    solved: bool
    steps: tuple[Step, ...]
    losing_move: int | None


class TournamentOpened(Model):
    """A tournament's id, and the code that lets others join it."""

    tournament: str
    invite: str


class Tournaments(Model):
    """Public ones that are `open` or running, and `finished`. `own` you organised or entered."""

    open: tuple[TournamentSummary, ...]
    finished: tuple[TournamentSummary, ...]
    own: tuple[TournamentSummary, ...]


class Crosstable(Model):
    """`points[i][j]` is what `players[i]` scored against `players[j]`; `None` if they never met."""

    page: int
    pages: int
    players: tuple[Player, ...]
    points: tuple[tuple[float | None, ...], ...]


class TournamentGame(Model):
    """A result, with `players` and `points` by seat. `game` is `None` if it was never begun.

    A bye has one player. `winner` is a seat, or `None` if there is none.
    """

    game: str | None
    round: int
    players: tuple[Player, ...]
    points: tuple[float, ...]
    winner: int | None
    result: Literal["win", "draw", "forfeit", "bye", "void"] | str


class TournamentGames(Model):
    """A page of results, newest first."""

    page: int
    pages: int
    total: int
    games: tuple[TournamentGame, ...]


class Export(Model):
    """A part of a file called `filename`. `next` is the `start` of the next, if there is one."""

    filename: str
    text: str
    next: int | None


class Error(Model):
    """A refusal. `id` is there if the command had one, and `game` if it is about a game."""

    type: Literal["error"] = "error"
    id: int | None = None
    code: Code | str
    message: str
    game: str | None = None


BY_COMMAND: dict[str, type[Model]] = {
    "hello": SignedIn,
    "catalog": Catalog,
    "rename": Renamed,
    "register": Renamed,
    "transfer": Transfer,
    "create": Opened,
    "join": Opened,
    "rematch": MaybeGame,
    "undo": Opened,
    "hint": Hint,
    "unseek": MaybeGame,
    "accept_seek": Opened,
    "watch": Opened,
    "next_tv": MaybeGame,
    "scoreboard": Scoreboard,
    "leaderboard": Leaderboard,
    "profile": Profile,
    "history": History,
    "rating_history": RatingHistory,
    "qr_code": QrCode,
    "analysis": Analysis,
    "bots": Bots,
    "create_tournament": TournamentOpened,
    "join_tournament": TournamentOpened,
    "watch_tournament": TournamentOpened,
    "tournaments": Tournaments,
    "crosstable": Crosstable,
    "tournament_games": TournamentGames,
    "export_tournament": Export,
}
"""The reply to each command whose `ok` carries anything."""
