"""Exhibitions: rated games between engines, which give TV something to show when nobody plays."""

import random
import time
from collections.abc import Collection
from time import monotonic

from noughts.protocol import Refused
from noughts.server.catalog import Catalog
from noughts.server.game.model import Game
from noughts.server.game.ratings import Rating
from noughts.server.game.starts import new_game
from noughts.server.jobs.computer_opponent import engine_ratings
from noughts.server.live.commit import Commits
from noughts.server.live.origins import new_origin
from noughts.server.store.clock import RealmClock
from noughts.server.store.index_updates import RANK_OF_BOTS
from noughts.server.store.live_games import Filter, LiveGameStore
from noughts.server.store.script_args import Updates
from noughts.server.store.stats import StatsStore

_REST_AFTER_FAILURE = 600
"""Seconds for which a variant is passed over once its exhibition has failed."""


class Exhibitions:
    def __init__(
        self,
        live: LiveGameStore,
        stats: StatsStore,
        commits: Commits,
        catalog: Catalog,
        clock: RealmClock,
        linger: float,
    ) -> None:
        self._live = live
        self._stats = stats
        self._commits = commits
        self._catalog = catalog
        self._clock = clock
        self._linger = linger
        self._busy_at = -linger
        self._latest: dict[str, tuple[int, float]] = {}
        """For each variant, its engines' count of rated games at its last exhibition, and when."""

    @property
    def _cells(self) -> dict[str, int]:
        return {info.name: info.width * info.height for info in self._catalog.listing.variants}

    async def start_if_nobody_plays(self) -> None:
        """Start one if there has been nothing to watch for long enough to see the last result."""
        if any([await self._live.any(Filter(None, kind)) for kind in ("people", "engines")]):
            self._busy_at = monotonic()
        elif monotonic() >= self._busy_at + self._linger:
            await self.start(None)

    async def start(self, variant: str | None) -> Game | None:
        """Start one in this variant, or in any, unless there is such a one already."""
        if await self._live.any(Filter(variant, "engines")):
            return None
        return await self._start([variant] if variant else self._cells, alone=variant is None)

    async def start_another(self) -> Game | None:
        """Start one in a variant that has none, however many others there are."""
        free = [name for name in self._cells if not await self._live.any(Filter(name, "engines"))]
        return await self._start(free, alone=False)

    async def _start(self, variants: Collection[str], alone: bool) -> Game | None:
        """Start a game for the engine whose rating is least certain."""
        ratings, now = await engine_ratings(self._stats, self._catalog), time.time()
        cells = self._cells
        played = {
            variant: sum(each.wins + each.losses + each.draws for each in engines.values())
            for variant, engines in ratings.items()
        }

        def need(choice: tuple[str, str]) -> tuple[float, ...]:
            variant, engine = choice
            # A variant whose last exhibition rated nobody is failing, and would be chosen for ever.
            count, at = self._latest.get(variant, (-1, 0))
            failing = count == played[variant] and now - at < _REST_AFTER_FAILURE
            doubt = round(ratings[variant][engine].glicko(now).deviation)
            return not failing, doubt, -cells.get(variant, 0), random.random()

        choices = [
            (v, name) for v in variants if len(ratings.get(v, ())) > 1 for name in ratings[v]
        ]
        if not choices:
            return None
        variant, engine = max(choices, key=need)
        pair = random.sample([engine, _opponent(engine, ratings[variant])], 2)
        first, second = map(self._catalog.engine_seat, pair)
        game = new_game(new_origin(), variant, "exhibition", (first, second), self._clock.now())
        only: Updates = {"only_exhibition": (False if alone else variant, RANK_OF_BOTS)}
        try:
            await self._commits.create_async(game, lambda _: only)
        except Refused as refusal:
            if refusal.code != "stale":  # Which means only that another node was quicker.
                self._latest[variant] = played[variant], now
            return None
        self._latest[variant] = played[variant], now
        return game


def _opponent(engine: str, ratings: dict[str, Rating]) -> str:
    """An even game says the most; the noise keeps one pair from meeting every time."""
    own = ratings[engine].rating
    others = (name for name in ratings if name != engine)
    return min(others, key=lambda name: abs(ratings[name].rating - own + random.gauss(0, 150)))
