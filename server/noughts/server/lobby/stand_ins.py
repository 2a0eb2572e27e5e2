"""Engines as opponents: for a seeker whom nobody came for, and for each other on TV."""

import random
import time

from msgspec.structs import replace

from noughts.server.catalog import Catalog
from noughts.server.codes import new_code
from noughts.server.games.game import ENGINE_PREFIX, Clock, Game, Seat
from noughts.server.games.table import Table
from noughts.server.players.ratings import Rating
from noughts.server.store.store import Store

_BENCH_SECONDS = 600


class StandIns:
    def __init__(self, store: Store, table: Table, catalog: Catalog) -> None:
        self._store = store
        self._table = table
        self._catalog = catalog
        self._exhibited: dict[str, tuple[int, float]] = {}
        """For each variant, its engines' count of rated games at its last exhibition, and when."""

    async def seat(self, seats: dict[str, Seat], clock: Clock, ticket: str) -> None:
        """Turn a ticket, if it is still there, into a game with the engine nearest in rating."""
        ratings = await self._ratings()
        gaps = {
            (variant, engine): abs(rating.rating - (seat.rating or 0))
            for variant, seat in seats.items()
            for engine, rating in ratings[variant].items()
        }
        if not gaps:
            return
        variant, engine = min(gaps, key=lambda choice: (gaps[choice], random.random()))
        own, other = seats[variant], self._catalog.engine_seat(engine)
        [fields] = await self._store.players([own.id])
        lead = int(fields.get(f"lead:{variant}", 0)) or random.choice((-1, 1))
        game = self._game(variant, (other, own) if lead > 0 else (own, other))
        await self._table.create(replace(game, mode="match", clock=clock), ticket)

    async def exhibit(self) -> None:
        """Start a game for the engine whose rating is least certain, if the stage is free."""
        ratings, now = await self._ratings(), time.time()
        played = {
            v: sum(r.wins + r.losses + r.draws for r in rs.values()) for v, rs in ratings.items()
        }
        cells = {info.name: info.width * info.height for info in self._catalog.listing.variants}

        def need(choice: tuple[str, str]) -> tuple[float, ...]:
            variant, engine = choice
            # A variant whose last exhibition rated nobody is failing, and would be chosen for ever.
            count, at = self._exhibited.get(variant, (-1, 0))
            failing = count == played[variant] and now - at < _BENCH_SECONDS
            doubt = round(ratings[variant][engine].glicko(now).deviation)
            return not failing, doubt, -cells[variant], random.random()

        choices = [
            (v, engine) for v, rated in ratings.items() if len(rated) > 1 for engine in rated
        ]
        if not choices:
            return
        variant, engine = max(choices, key=need)
        own = ratings[variant].pop(engine)
        # An even game says the most; the noise keeps one pair from meeting every time.
        gaps = {
            e: abs(r.rating - own.rating + random.gauss(0, 150))
            for e, r in ratings[variant].items()
        }
        pair = random.sample([engine, min(gaps, key=gaps.__getitem__)], 2)
        first, second = map(self._catalog.engine_seat, pair)
        before, self._exhibited[variant] = self._exhibited.get(variant), (played[variant], now)
        if not await self._table.create(self._game(variant, (first, second))):
            self._exhibited[variant] = before or (-1, 0)

    def _game(self, variant: str, seats: tuple[Seat, Seat]) -> Game:
        now = self._store.clock.now()
        return Game(new_code(), variant, "exhibition", "playing", 0, now, seats=seats)

    async def _ratings(self) -> dict[str, dict[str, Rating]]:
        """By variant, the ratings of the installed engines that play it."""
        listing = self._catalog.listing
        stored = await self._store.players([ENGINE_PREFIX + e.name for e in listing.engines])
        return {
            variant.name: {
                engine.name: Rating.read(fields, variant.name)
                for engine, fields in zip(listing.engines, stored, strict=True)
                if variant.name in engine.variants
            }
            for variant in listing.variants
        }
