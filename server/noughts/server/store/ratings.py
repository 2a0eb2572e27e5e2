"""Players' ratings. They are written only with the game that changes them."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from noughts.protocol import Refused
from noughts.server.game.model import Seat
from noughts.server.game.ratings import Rating
from noughts.server.store.batcher import Batcher
from noughts.server.store.reader import Reader
from noughts.server.store.records import pack_rating
from noughts.server.store.script_args import RatingChange


class StoredRating(Struct, frozen=True, gc=False):
    rating: Rating
    data: bytes | bool

    def change_to(self, new: Rating, seat: Seat, variant: str) -> RatingChange:
        return seat.id, variant, self.data, pack_rating(new), *place_on_leaderboard(new, seat)


def place_on_leaderboard(rating: Rating, seat: Seat) -> tuple[str, float]:
    """Which of a variant's leaderboards, and the score there."""
    return "people" if seat.kind == "human" else "ais", rating.rank


class RatingStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._batcher = batcher
        self._reader = reader

    def read(
        self,
        variant: str,
        players: Sequence[str],
        done: Callable[[list[StoredRating] | Refused], None],
    ) -> None:
        def found(stored: list[bytes] | Refused) -> None:
            if isinstance(stored, Refused):
                return done(stored)
            read = self._reader.rating
            pairs = zip(players, stored, strict=True)
            return done([StoredRating(read(id, variant, data), data) for id, data in pairs])

        self._batcher.submit(("ratings", variant, players), found)
