"""A game in words."""

from dataclasses import dataclass
from math import ceil

from rich.cells import cell_len

from noughts.protocol import events, replies
from noughts.terminal._names import called
from noughts.terminal._targets import lifted, must_pick_a_mark

_BRIEF_NAME = 15
_OCCASIONS = {
    "friend": "Friendly",
    "engine": "vs computer",
    "self": "2 players",
    "match": "Rated",
    "exhibition": "Exhibition",
}
_CAUSES = {
    "resigned": "resigned",
    "timeout": "ran out of time",
    "abandoned": "left the game",
    "engine_failed": "failed to make a move",
}
_DRAWS = {
    "repetition": "The same position occurred three times.",
    "length": "The game reached its limit of moves.",
}


def own_mark(variant: replies.VariantInfo, seat: int) -> str | None:
    """The mark that tells a seat from the other, unless they share or choose their marks."""
    first, second = variant.marks
    return variant.marks[seat] if len(first) == len(second) == 1 and first != second else None


def side_name(variant: replies.VariantInfo, seat: int) -> str:
    mark = own_mark(variant, seat)
    return ("1st", "2nd")[seat] + (f" ({mark})" if mark else "")


def shared_name(variant: replies.VariantInfo, seat: int) -> str:
    """What a seat is called on one screen."""
    return own_mark(variant, seat) or f"Player {seat + 1}"


def occasion(game: events.Game | events.Summary) -> str:
    if game.tournament:
        return "Rated tournament" if game.rated else "Tournament"
    return _OCCASIONS.get(game.mode, "Rated" if game.rated else "Unrated")


def forfeit(loser: str, game: events.Game | events.Summary) -> str:
    """How a game was lost, if it was not played out."""
    if not (outcome := game.outcome) or outcome.winner is None:
        return ""
    if game.tournament and outcome.reason == "timeout" and _never_moved(game, 1 - outcome.winner):
        return f"{loser} made no first move in time, and forfeited."
    return f"{loser} {_CAUSES[outcome.reason]}." if outcome.reason in _CAUSES else ""


def drawn_because(game: events.Game | events.Summary) -> str:
    """Why a game was drawn although there were moves left."""
    return _DRAWS.get(game.outcome.draw or "", "") if game.outcome else ""


def has_moved(game: events.Game, seat: int) -> bool:
    return any(game.mover(index) == seat for index in range(len(game.history)))


def _never_moved(game: events.Game | events.Summary, seat: int) -> bool:
    """A summary does not say who moved, but the first move is always seat 0's."""
    return not has_moved(game, seat) if isinstance(game, events.Game) else game.moves <= seat


def own_seat(game: events.Game | events.Summary, player: str) -> int | None:
    return next((i for i, seat in enumerate(game.seats) if seat and seat.id == player), None)


def unanswered(game: events.Game) -> events.Player | None:
    """Who was challenged to this game, if they have not accepted."""
    return None if all(game.seats) else game.challenged


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(ceil(max(0, seconds)), 60)
    return f"{minutes}:{rest:02}"


def clock_terms(initial: float, increment: float) -> str:
    return f"{clock_face(initial)} + {increment:g} s"


@dataclass(frozen=True)
class Telling:
    """`me` is the reader's seat, or `None` for a watcher."""

    game: events.Game
    variant: replies.VariantInfo
    me: int | None
    brief: bool = False
    """Whether a player with a long name goes by their mark, where room is short."""

    def headline(self) -> str:
        """Whose turn it is, or the result."""
        game = self.game
        if game.status == "waiting" and all(game.seats):
            awaited = "both players" if self.me is None else self.who(1 - self.me)
            return f"Waiting for {awaited} to come back."
        if game.status == "waiting" and game.challenged:
            return f"Waiting for {called(game.challenged)} to accept."
        if game.status == "waiting":
            return "Waiting for a player." if self.me is None else "Waiting for a friend."
        if not game.outcome and game.status != "playing":
            return f"Status: {game.status}."
        if not game.outcome:
            whose = "Your" if self.is_you(game.turn) else f"{self.who(game.turn)}'s"
            is_extra = game.history and game.mover(-1) == game.turn and not lifted(game)
            return f"{whose} turn{' again' if is_extra else ''}."
        if game.outcome.reason == "aborted":
            return "Game called off."
        if (winner := game.outcome.winner) is None:
            return "It's a draw."
        return "You win!" if self.is_you(winner) else f"{self.who(winner)} wins."

    def cause(self) -> str:
        """Why the game waits or has ended, where the headline does not say it all."""
        outcome = self.game.outcome
        if self.game.status == "waiting" and all(self.game.seats):
            return "This game is timed, so it begins by itself once both players are here."
        if self.game.status == "waiting" and self.me is None and not self.game.challenged:
            return "This link only watches. To play, ask for the invite."
        if outcome and outcome.reason == "aborted":
            return "It is not rated." if self.game.mode == "match" else "It does not count."
        if not outcome or outcome.winner is None:
            return drawn_because(self.game)
        if outcome.reason != "rules":
            return forfeit(self.who(1 - outcome.winner), self.game)
        mover = self.game.mover(-1) if self.game.history else outcome.winner
        loses = "" if mover == outcome.winner else ", which loses"
        return f"{self.who(mover)} completed a line{loses}." if outcome.lines else ""

    def task(self) -> str:
        """What the reader is to do on their turn, unless it is to fill an empty cell."""
        if self.me is None or (self.me != self.game.turn and self.game.mode != "self"):
            return ""
        if lifted(self.game):
            return "Put the lifted mark down."
        return "Pick a mark on the board." if must_pick_a_mark(self.game) else ""

    def side(self) -> str:
        """Which side the reader is, in a game against somebody else."""
        if self.me is None or self.game.status != "playing" or self.game.mode == "self":
            return ""
        mark = own_mark(self.variant, self.me)
        return (
            f"You play {mark}." if mark else f"You are the {('first', 'second')[self.me]} player."
        )

    def queued(self, ahead: int) -> str:
        """Why the computer has not started to think."""
        if not ahead:
            return f"The computer is busy. {'This' if self.me is None else 'Your'} game is next."
        others = f"{count(ahead, 'game')} {'is' if ahead == 1 else 'are'}"
        this = "this one" if self.me is None else "yours"
        return f"The computer is busy. {others} ahead of {this}."

    def is_you(self, seat: int) -> bool:
        return seat == self.me and self.game.mode != "self"

    def who(self, seat: int) -> str:
        """The subject of a sentence about a seat."""
        if self.game.mode == "self":
            return shared_name(self.variant, seat)
        if self.is_you(seat):
            return "You"
        if self.me is not None and self.game.mode == "engine":
            return "The computer"
        names = [called(player) if player else "Nobody" for player in self.game.seats]
        too_long = self.brief and cell_len(names[seat]) > _BRIEF_NAME
        if too_long or (self.me is None and names[0] == names[1]):
            return shared_name(self.variant, seat)
        return names[seat]

    def who_within(self, seat: int) -> str:
        """`who`, for the middle of a sentence."""
        unnamed = self.is_you(seat) or (self.me is not None and self.game.mode == "engine")
        return self.who(seat).lower() if unnamed else self.who(seat)
