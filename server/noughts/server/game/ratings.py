"""A player's rating in one variant, and what a finished game does to two of them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from noughts.protocol import replies
from noughts.server.game.endings import both_have_moved
from noughts.server.game.glicko import Glicko
from noughts.server.game.model import Game, Seat

_PROVISIONAL = 110
_IDLE_PERIOD = 5 * 86_400
"""Each game is one rating period, and so is this long without one."""
_BELOW_THE_ESTABLISHED = 100_000


class Rating(NamedTuple):
    """The fields, in this order, are the stored format. Times are Unix seconds."""

    rating: float = Glicko().rating
    deviation: float = Glicko().deviation
    volatility: float = Glicko().volatility
    wins: int = 0
    losses: int = 0
    draws: int = 0
    played_at: int = 0

    @property
    def provisional(self) -> bool:
        return self.deviation > _PROVISIONAL

    @property
    def rank(self) -> float:
        """What a leaderboard is sorted by."""
        return self.rating - _BELOW_THE_ESTABLISHED * self.provisional

    def glicko(self, now: float) -> Glicko:
        idle = (now - self.played_at) / _IDLE_PERIOD
        return Glicko(self.rating, self.deviation, self.volatility).rested(idle)

    def after(self, opponent: "Rating", score: float, now: int) -> "Rating":
        new = self.glicko(now).after([(opponent.glicko(now), score)])
        return Rating(
            new.rating,
            new.deviation,
            new.volatility,
            self.wins + (score == 1),
            self.losses + (score == 0),
            self.draws + (score == 0.5),
            now,
        )

    def on(self, seat: Seat, change: int | None = None) -> Seat:
        """The seat, showing this rating."""
        shown = round(self.rating), self.provisional, change
        return Seat(seat.id, seat.name, seat.kind, *shown, seat.registered)

    def public(self, variant: str) -> replies.Rating:
        return replies.Rating(
            variant=variant,
            rating=round(self.rating),
            deviation=round(self.deviation),
            provisional=self.provisional,
            wins=self.wins,
            losses=self.losses,
            draws=self.draws,
        )


def lacks_ratings(game: Game) -> bool:
    """Whether a game that has just begun or ended has yet to go through `rate`."""
    seat = game.seats[0]
    if not game.traits.rated or seat is None:
        return False
    if game.end is None:
        return game.status == "playing" and seat.rating is None
    if game.traits.forfeits and not (game.counted and both_have_moved(game)):
        return False
    return game.end.reason != "aborted" and seat.change is None


def rate(game: Game, before: Sequence[Rating], unix_time: int) -> tuple[Game, list[Rating]]:
    """The game with its players' ratings on its seats, and if it is over, their new ratings."""
    seats: list[Seat] = []
    after: list[Rating] = []
    for index, seat in enumerate(filter(None, game.seats)):
        own, change = before[index], None
        if game.end:
            score = 0.5 if game.end.winner is None else float(game.end.winner == index)
            after.append(own.after(before[1 - index], score, unix_time))
            change = round(after[index].rating) - round(own.rating)
        seats.append(own.on(seat, change))
    return replace(game, seats=(seats[0], seats[1])), after
