"""This node's workers: which job gets the next free one, and for how long built-in code thinks.

Jobs are in lanes. Each plugin engine has one, and built-in code has two: `SMALL` for the built-in
games on three by three, and `LARGE` for the rest. `SMALL` has a worker of its own, and the other
lanes share the rest as `Turns` says. Within a lane the lowest rank goes first. A rank is a time in
realm time: when the job was asked for, plus the delay for its kind.
"""

import asyncio
from contextlib import suppress
from functools import partial

from noughts.plugins import PluginError
from noughts.plugins._for_server import Place, Served, Turns, Workers, key_of, usual_size
from noughts.rules._progress import only_fills
from noughts.server.bus import Bus
from noughts.server.live.events import EngineSeated, VariantPrepared
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.tasks import Tasks

SMALL, LARGE = "small games", "large games"

# Milliseconds. A turn against a person has no delay, and those of other turns are in the store.
HINT_DELAY = 250
ANALYSIS_DELAY = 1000

_LEAST_SECONDS = 0.005
_LEAST_SHARE = 0.1
"""The part of its time that a job keeps however long it has waited, before it is shared out."""


class Thinking:
    def __init__(
        self, settings: Settings, plugins: Served, clock: RealmClock, tasks: Tasks, bus: Bus
    ) -> None:
        size = settings.engine_workers or usual_size()
        self._plugins = plugins
        self._clock = clock
        self._tasks = tasks
        self._shared, self._own = Turns(size), Turns(1)
        self.workers = Workers(
            settings.engine_memory,
            self._shared.share,
            lambda: size + 1 + len(plugins.offered.engines),
        )
        self._bus = bus
        self._prepared: dict[str, asyncio.Event] = {}
        """The variants that a worker has been asked to get ready for."""
        self._preparing = {SMALL: asyncio.Lock(), LARGE: asyncio.Lock()}
        """One at a time, so that the lane's other workers go on playing."""
        self._prepared_at = 0
        self.engine_time = settings.engine_time
        self.places = self._shared.share
        """How many workers one lane may use."""
        self.backlog = 0
        """The turns of the `LARGE` lane that were last seen waiting in the realm's queues."""
        bus.subscribe(EngineSeated, lambda event: self.prepare_for(event.engine, event.variant))

    async def aclose(self) -> None:
        await self.workers.aclose()

    def lane(self, variant: str, engine: str | None = None) -> str:
        """`variant` may name a version, as everywhere in this class. `engine` is a name alone."""
        plugin = self._plugins.engine(engine) if engine else None
        if plugin and (plugin._version or not plugin._source.built_in):
            return plugin.name
        return SMALL if self._plugins.variant(variant)._is_small else LARGE

    def has_odds(self, engine: str, variant: str) -> bool:
        """Whether the engine's replies are instant, and depend on the board alone."""
        rules = self._plugins.variant(variant).variant
        return self.lane(variant, engine) == SMALL and only_fills(rules)

    async def solve_small_games(self) -> None:
        """One after another, so that a player's job waits for one of them at most."""
        for variant in list(self._plugins.latest.variants):
            if self.lane(variant) == SMALL:
                await self._prepare(variant).wait()

    def has_room(self, lane: str) -> bool:
        return self._turns(lane).has_room(lane)

    async def place(self, lane: str, rank: int) -> Place:
        """Wait for a worker. The place must be released."""
        turns = self._turns(lane)
        await turns.take(lane, rank)
        give_back = partial(turns.give_back, lane)
        return Place(self._plugins, self.workers, self.engine_time, give_back)

    async def place_for(self, variant: str, rank: int) -> Place:
        """A place for a built-in search."""
        await self._prepare(variant).wait()
        return await self.place(self.lane(variant), rank)

    def prepare_for(self, engine: str, variant: str) -> None:
        """Have the variant solved or its search compiled, if the engine will need that."""
        if self._needs_preparing(engine, variant):
            self._prepare(variant)

    def is_ready_for(self, engine: str, variant: str) -> bool:
        if not self._needs_preparing(engine, variant):
            return True
        done = self._prepared.get(key_of(self._plugins.variant(variant)))
        return bool(done and done.is_set())

    def seconds(self, most: float, rank: int | None = None) -> float:
        """The time for a built-in search that is due `most` seconds after `rank`, or after now.

        What is left of that is shared with the jobs behind it, so that they are not late either.
        """
        waited = max(0, self._clock.now() - max(rank, self._prepared_at)) / 1000 if rank else 0
        behind = self.backlog + self._shared.waiting(LARGE)
        left = max(most - waited, most * _LEAST_SHARE)
        return max(left * self.places / (self.places + behind), min(most, _LEAST_SECONDS))

    def _turns(self, lane: str) -> Turns:
        return self._own if lane == SMALL else self._shared

    def _needs_preparing(self, engine: str, variant: str) -> bool:
        latest = self._plugins.latest
        plugin, name = latest.engines.get(engine), variant.partition("@")[0]
        return plugin is not None and plugin._searches and name in latest.variants

    def _prepare(self, variant: str) -> asyncio.Event:
        variant = key_of(self._plugins.variant(variant))
        if variant not in self._prepared:
            self._prepared[variant] = asyncio.Event()
            self._tasks.spawn(self._run_preparation(variant, self.lane(variant)))
        return self._prepared[variant]

    async def _run_preparation(self, variant: str, lane: str) -> None:
        try:
            async with self._preparing[lane]:
                with await self.place(lane, self._clock.now()) as place, suppress(PluginError):
                    await place.prepare(variant)  # If it fails, so will the first job.
        finally:
            self._prepared[variant].set()
        if lane == LARGE:
            self._prepared_at = self._clock.now()
        self._bus.publish(VariantPrepared(variant))
