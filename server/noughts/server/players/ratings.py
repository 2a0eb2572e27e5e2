"""Ratings as they are stored, and what a finished game does to them."""

import asyncio
import time
from collections import defaultdict
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import NamedTuple

import msgpack
from msgspec.structs import replace

from noughts.protocol import replies
from noughts.server.games.game import Game, Seat, pack
from noughts.server.players.glicko import Glicko
from noughts.server.store.shapes import RatingChange
from noughts.server.store.store import Fields, Store

_PROVISIONAL = 110
_IDLE_PERIOD = 5 * 86_400
"""Each game is one rating period, and so is this long without one."""
_BELOW_THE_ESTABLISHED = 100_000


class Rating(NamedTuple):
    """The fields, in this order, are the stored format."""

    rating: float = Glicko().rating
    deviation: float = Glicko().deviation
    volatility: float = Glicko().volatility
    wins: int = 0
    losses: int = 0
    draws: int = 0
    played_at: int = 0

    @classmethod
    def read(cls, fields: Fields, variant: str) -> "Rating":
        stored = fields.get(f"rating:{variant}")
        return cls(*msgpack.unpackb(stored)) if stored else cls()

    @property
    def provisional(self) -> bool:
        return self.deviation > _PROVISIONAL

    def glicko(self, now: float) -> Glicko:
        return Glicko(*self[:3]).rested((now - self.played_at) / _IDLE_PERIOD)

    def after(self, opponent: "Rating", score: float, now: int) -> "Rating":
        return Rating(
            *self.glicko(now).after([(opponent.glicko(now), score)]),
            wins=self.wins + (score == 1),
            losses=self.losses + (score == 0),
            draws=self.draws + (score == 0.5),
            played_at=now,
        )

    def on(self, seat: Seat) -> Seat:
        return replace(seat, rating=round(self.rating), provisional=self.provisional, change=None)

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


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def turn(self, game: Game) -> AbstractAsyncContextManager[None]:
        """An engine ends many games at once; taking turns keeps them from all conflicting."""
        return nullcontext() if len(game.players) == 2 else self._turns[game.variant]

    async def show_on_seats(self, game: Game) -> Game:
        seats, stored = await self._read(game)
        first, second = (Rating.read(stored[i], game.variant).on(seats[i]) for i in (0, 1))
        return replace(game, seats=(first, second))

    async def settle(self, game: Game) -> tuple[Game, list[RatingChange]]:
        """The finished game with each seat's change on it, and the writes that go with it."""
        seats, stored = await self._read(game)
        before = [Rating.read(fields, game.variant) for fields in stored]
        winner = game.end and game.end.winner
        changes = []
        for index, seat in enumerate(seats):
            score = 0.5 if winner is None else float(winner == index)
            new = before[index].after(before[1 - index], score, int(time.time()))
            change = round(new.rating) - round(before[index].rating)
            seats[index] = replace(before[index].on(seat), change=change)
            changes.append(
                RatingChange(
                    player=seat.id,
                    variant=game.variant,
                    old=stored[index].get(f"rating:{game.variant}") or False,
                    new=pack(new),
                    board="people" if seat.kind == "human" else "ais",
                    rank=new.rating - _BELOW_THE_ESTABLISHED * new.provisional,
                )
            )
        return replace(game, seats=(seats[0], seats[1])), changes

    async def _read(self, game: Game) -> tuple[list[Seat], list[Fields]]:
        seats = [seat for seat in game.seats if seat]
        return seats, await self._store.players([seat.id for seat in seats])
