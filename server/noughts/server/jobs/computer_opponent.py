"""An installed engine as the opponent of a seeker whom nobody else came for."""

import random

from noughts.server.catalog import Catalog
from noughts.server.game.model import ENGINE_PREFIX, Clock
from noughts.server.game.ratings import Rating
from noughts.server.game.starts import in_turn, new_game, seat_for
from noughts.server.live.commit import Commits
from noughts.server.live.origins import new_origin
from noughts.server.store.clock import RealmClock
from noughts.server.store.script_args import Ticket
from noughts.server.store.stats import StatsStore
from noughts.server.tasks import Tasks


class ComputerOpponent:
    def __init__(
        self, stats: StatsStore, commits: Commits, catalog: Catalog, clock: RealmClock, tasks: Tasks
    ) -> None:
        self._stats = stats
        self._commits = commits
        self._catalog = catalog
        self._clock = clock
        self._tasks = tasks

    def offer(self, ticket: Ticket, variants: list[str], clock: Clock) -> None:
        """Turn a ticket, if it is still there, into a game with the engine nearest in rating."""
        self._tasks.spawn(self._start_game(ticket, variants, clock))

    async def _start_game(self, ticket: Ticket, variants: list[str], clock: Clock) -> None:
        [profile] = await self._stats.profiles([ticket["player"]])
        ratings = await engine_ratings(self._stats, self._catalog)
        gaps = {
            (variant, engine): abs(rating.rating - profile.rating(variant).rating)
            for variant in variants
            for engine, rating in ratings.get(variant, {}).items()
        }
        if not gaps or profile.player is None:
            return
        variant, engine = min(gaps, key=lambda choice: (gaps[choice], random.random()))
        own, other = seat_for(profile.player), self._catalog.engine_seat(engine)
        seats = in_turn(own, other, profile.leads.get(variant, 0), random.random() < 0.5)
        game = new_game(new_origin(), variant, "match", seats, self._clock.now(), clock)
        await self._commits.create_async(game, lambda game: {"tickets": {own.id: ticket["id"]}})


async def engine_ratings(stats: StatsStore, catalog: Catalog) -> dict[str, dict[str, Rating]]:
    """By variant, the ratings of the installed engines that play it."""
    listing = catalog.listing
    profiles = await stats.profiles([ENGINE_PREFIX + engine.name for engine in listing.engines])
    return {
        variant.name: {
            engine.name: profile.rating(variant.name)
            for engine, profile in zip(listing.engines, profiles, strict=True)
            if variant.name in engine.variants
        }
        for variant in listing.variants
    }
