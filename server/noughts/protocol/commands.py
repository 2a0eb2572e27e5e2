"""What a client may send. Unknown fields are ignored."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

_Id = Annotated[str, Field(min_length=1, max_length=64)]
_Pasted = Annotated[str, Field(min_length=1, max_length=512)]
_Password = Annotated[str, Field(max_length=512)]
_Reason = Annotated[str, Field(max_length=200)]
_Page = Annotated[int, Field(ge=1, le=1_000_000)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class TimeControl(_Strict):
    """Each player's seconds at the start, and those added after each of their moves."""

    initial: Annotated[float, Field(ge=1, le=86_400)]
    increment: Annotated[float, Field(ge=0, le=3_600)] = 0


class MoveNote(_Strict):
    """What a bot says of its move. `value` is from -1, the mover loses, to 1, the mover wins."""

    text: Annotated[str, Field(max_length=200)] = ""
    value: Annotated[float, Field(ge=-1, le=1)] | None = None


class Command(_Strict):
    """With an `id`, a command gets exactly one reply. Without one it gets only errors."""

    type: str
    id: Annotated[int, Field(gt=-(2**53), lt=2**53)] | None = None


class Hello(Command):
    """Sign in with a token, a transfer code, or a `name` and `password`; or as a new guest."""

    type: Literal["hello"] = "hello"
    token: _Pasted | None = None
    code: _Pasted | None = None
    name: str | None = None
    bot: bool = False
    password: _Password | None = None


class Ping(Command):
    """Check that the connection is alive."""

    type: Literal["ping"] = "ping"


class Catalog(Command):
    """List the variants and engines."""

    type: Literal["catalog"] = "catalog"


class Rename(Command):
    """Change your name."""

    type: Literal["rename"] = "rename"
    name: str


class Transfer(Command):
    """Get a one-time code that signs another device in as you."""

    type: Literal["transfer"] = "transfer"


class Register(Command):
    """Turn yourself from a guest into an account, with a name that nobody else can register."""

    type: Literal["register"] = "register"
    name: str
    password: _Password


class ChangePassword(Command):
    """Replace your `password` with `new`, and sign your other devices out."""

    type: Literal["change_password"] = "change_password"
    password: _Password
    new: _Password


class SignOut(Command):
    """End this connection's token, which is all that your account has on this device."""

    type: Literal["sign_out"] = "sign_out"


class SignOutOthers(Command):
    """End all your tokens and transfer codes, except this connection's token."""

    type: Literal["sign_out_others"] = "sign_out_others"


class DeleteAccount(Command):
    """Remove yourself for good. An account must give its `password`; a guest has none."""

    type: Literal["delete_account"] = "delete_account"
    password: _Password | None = None


class Create(Command):
    """Start a game against a friend, an engine, or yourself on one screen.

    With `player` it is a challenge to that player, and needs no `opponent`.
    """

    type: Literal["create"] = "create"
    variant: _Id
    opponent: Literal["friend", "engine", "self"] | None = None
    engine: _Id | None = None
    seat: Annotated[int, Field(ge=0, le=1)] | Literal["random"] = 0
    clock: TimeControl | None = None
    private: bool = False
    player: _Pasted | None = None
    rated: bool = False


class Join(Command):
    """Take the free seat that an invite stands for."""

    type: Literal["join"] = "join"
    invite: _Pasted


class Decline(Command):
    """Turn down a challenge. A `reason` is passed on only from a bot."""

    type: Literal["decline"] = "decline"
    game: _Id
    reason: _Reason | None = None


class SetChallenges(Command):
    """Turn challenges to you on or off. A bot that names its `variants` is listed in `bots`."""

    type: Literal["set_challenges"] = "set_challenges"
    accept: bool
    variants: Annotated[list[_Id], Field(max_length=32)] | None = None


class Bots(Command):
    """List the bots that are online and take challenges."""

    type: Literal["bots"] = "bots"


class Move(Command):
    """Answer the position numbered `seq`. A `note` is kept only from a bot."""

    type: Literal["move"] = "move"
    game: _Id
    seq: int
    x: int
    y: int
    mark: _Id | None = None
    note: MoveNote | None = None


class Resign(Command):
    """Give the game to the opponent."""

    type: Literal["resign"] = "resign"
    game: _Id


class Abort(Command):
    """End a waiting, one-screen or unrated computer game, uncounted."""

    type: Literal["abort"] = "abort"
    game: _Id


class Rematch(Command):
    """Ask for another game, or with `accept=False` withdraw or decline. A bot may say why."""

    type: Literal["rematch"] = "rematch"
    game: _Id
    accept: bool = True
    reason: _Reason | None = None


class Say(Command):
    """Send your opponent one of the catalogue's phrases, by its name."""

    type: Literal["say"] = "say"
    game: _Id
    phrase: _Id


class Undo(Command):
    """Take back your last move, and the computer's reply to it."""

    type: Literal["undo"] = "undo"
    game: _Id
    seq: int


class Hint(Command):
    """Ask for a best move for whoever is to move."""

    type: Literal["hint"] = "hint"
    game: _Id


class Seek(Command):
    """Wait for a rated game. `computer` accepts a bot or an engine after a few seconds."""

    type: Literal["seek"] = "seek"
    variants: Annotated[list[_Id], Field(min_length=1, max_length=32)]
    clock: TimeControl | None = None
    computer: bool = False


class Unseek(Command):
    """Stop waiting."""

    type: Literal["unseek"] = "unseek"


class AcceptSeek(Command):
    """Play a rated game now against a player who is waiting for this variant and clock."""

    type: Literal["accept_seek"] = "accept_seek"
    player: _Id
    variant: _Id
    clock: TimeControl | None = None


class Watch(Command):
    """Get a game's state now, and after each change. With `follow`, its rematches too."""

    type: Literal["watch"] = "watch"
    game: _Pasted
    follow: bool = False


class Unwatch(Command):
    """Stop watching a game."""

    type: Literal["unwatch"] = "unwatch"
    game: _Pasted


class WatchLobby(Command):
    """Follow one page of the live public games, in place of any other page."""

    type: Literal["watch_lobby"] = "watch_lobby"
    page: _Page = 1
    variant: _Id | None = None
    kind: Literal["people", "ais"] | None = None


class UnwatchLobby(Command):
    """Stop following the lobby."""

    type: Literal["unwatch_lobby"] = "unwatch_lobby"


class WatchTv(Command):
    """Follow the best live game, of any variant or of one, and the next when it ends."""

    type: Literal["watch_tv"] = "watch_tv"
    variant: _Id | None = None


class NextTv(Command):
    """Have your TV leave `game` for another."""

    type: Literal["next_tv"] = "next_tv"
    game: _Id


class UnwatchTv(Command):
    """Stop following TV."""

    type: Literal["unwatch_tv"] = "unwatch_tv"


class WatchActivity(Command):
    """Follow who is online, playing and waiting. It starts no exhibition."""

    type: Literal["watch_activity"] = "watch_activity"


class UnwatchActivity(Command):
    """Stop following the site's activity."""

    type: Literal["unwatch_activity"] = "unwatch_activity"


class Scoreboard(Command):
    """Your score against an engine in a variant, or without `engine` the one-screen score."""

    type: Literal["scoreboard"] = "scoreboard"
    variant: _Id
    engine: _Id | None = None
    reset: bool = False


class Leaderboard(Command):
    """One page of a variant's ranking of people, or of engines and bots."""

    type: Literal["leaderboard"] = "leaderboard"
    variant: _Id
    kind: Literal["people", "ais"] = "people"
    page: _Page = 1


class Profile(Command):
    """A player's name and ratings; your own by default."""

    type: Literal["profile"] = "profile"
    player: _Pasted | None = None


class History(Command):
    """A player's finished games, newest first. `before` is the previous page's `next`."""

    type: Literal["history"] = "history"
    player: _Pasted | None = None
    before: Annotated[int, Field(ge=0, lt=2**53)] | None = None


class RatingHistory(Command):
    """A player's rating after each of their recent rated games; your own by default."""

    type: Literal["rating_history"] = "rating_history"
    player: _Pasted | None = None


class QrCode(Command):
    """Draw a link as a QR code."""

    type: Literal["qr_code"] = "qr_code"
    text: Annotated[str, Field(min_length=1, max_length=200)]


class Analysis(Command):
    """Every position of a finished game. `verdicts: false` leaves out what takes time to find."""

    type: Literal["analysis"] = "analysis"
    game: _Pasted
    verdicts: bool = True


class CreateTournament(Command):
    """Make a tournament. You organise it, and are not entered unless you join.

    `minutes` is an arena's length and `rounds` a Swiss's. `starts` is a Unix time; without it the
    tournament waits for `start_tournament`. `rest` is the seconds between a player's games.
    """

    type: Literal["create_tournament"] = "create_tournament"
    name: str
    format: Literal["arena", "swiss", "round-robin"]
    variant: _Id
    clock: TimeControl | None = None
    minutes: Annotated[float, Field(gt=0, le=720)] | None = None
    rounds: Annotated[int, Field(ge=1, le=30)] | None = None
    engines: Annotated[list[_Id], Field(max_length=100)] = []
    rated: bool = False
    private: bool = False
    starts: Annotated[float, Field(ge=0, lt=2**53)] | None = None
    allow: Literal["anyone", "people", "bots"] = "anyone"
    max_entrants: Annotated[int, Field(ge=2, le=1_000_000)] | None = None
    rest: Annotated[float, Field(ge=0, le=600)] = 1


class JoinTournament(Command):
    """Enter a tournament, or go on after a pause. `tournament` is its id, invite or link."""

    type: Literal["join_tournament"] = "join_tournament"
    tournament: _Pasted


class PauseTournament(Command):
    """Finish your game, and get no more until you join again."""

    type: Literal["pause_tournament"] = "pause_tournament"
    tournament: _Pasted


class LeaveTournament(Command):
    """Withdraw. Your results stand, and a game that you are playing in it is resigned."""

    type: Literal["leave_tournament"] = "leave_tournament"
    tournament: _Pasted


class StartTournament(Command):
    """Start a tournament that you organise."""

    type: Literal["start_tournament"] = "start_tournament"
    tournament: _Pasted


class EndTournament(Command):
    """End a tournament that you organise, with the standings as they are."""

    type: Literal["end_tournament"] = "end_tournament"
    tournament: _Pasted


class RemoveEntrant(Command):
    """Take a player out of a tournament that you organise, for good."""

    type: Literal["remove_entrant"] = "remove_entrant"
    tournament: _Pasted
    player: _Pasted


class WatchTournament(Command):
    """Follow a tournament and one page of its standings, in place of any other page of them."""

    type: Literal["watch_tournament"] = "watch_tournament"
    tournament: _Pasted
    page: _Page = 1


class UnwatchTournament(Command):
    """Stop following a tournament."""

    type: Literal["unwatch_tournament"] = "unwatch_tournament"
    tournament: _Pasted


class Tournaments(Command):
    """List the public tournaments, and your own."""

    type: Literal["tournaments"] = "tournaments"


class Crosstable(Command):
    """What the entrants on one page of the standings have scored against each other."""

    type: Literal["crosstable"] = "crosstable"
    tournament: _Pasted
    page: _Page = 1


class TournamentGames(Command):
    """One page of a tournament's games, or of one entrant's, newest first."""

    type: Literal["tournament_games"] = "tournament_games"
    tournament: _Pasted
    player: _Pasted | None = None
    page: _Page = 1


class ExportTournament(Command):
    """A part of the standings as CSV, or of the games as a game file.

    `start` is the previous part's `next`.
    """

    type: Literal["export_tournament"] = "export_tournament"
    tournament: _Pasted
    what: Literal["standings", "games"]
    start: Annotated[int, Field(ge=0, lt=2**53)] = 0


BY_TYPE: dict[str, type[Command]] = {
    command.model_fields["type"].default: command for command in Command.__subclasses__()
}
"""Every command, by its `type`."""
