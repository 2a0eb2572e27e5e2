"""The heartbeat, and the due work that it fetches: flags, absences, expiry and engine turns."""

import asyncio
from contextlib import suppress

from noughts.protocol import Refused
from noughts.server.catalog import Catalog
from noughts.server.games.effects import LEASE_MS
from noughts.server.games.engines import Engines
from noughts.server.games.game import unpack
from noughts.server.games.table import Table
from noughts.server.games.timing import Timing, minds_absence, ms
from noughts.server.settings import Settings
from noughts.server.store.shapes import Effects
from noughts.server.store.store import Store
from noughts.server.tasks import Tasks

_HEARTBEAT_MS = 500
_CLOSEST_TICKS = 0.005
_ATTEMPTS = 5


class Referee:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        table: Table,
        engines: Engines,
        catalog: Catalog,
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._table = table
        self._engines = engines
        self._tasks = tasks
        self._lanes = catalog.lanes
        self._timing = Timing(settings)
        self._node_timeout = ms(settings.node_timeout)
        self._next = 0
        self._sooner = asyncio.Event()

    def wake_by(self, due: int) -> None:
        """Tick no later than `due`."""
        if due < self._next:
            self._next = due
            self._sooner.set()

    def wake(self) -> None:
        self.wake_by(self._store.clock.now())

    async def run(self) -> None:
        clock = self._store.clock
        while True:
            self._next = clock.now() + _HEARTBEAT_MS
            with suppress(Refused):
                await self._tick()
            await asyncio.sleep(_CLOSEST_TICKS)
            # Realm time stands still in an outage, so the wait is also bounded in real time.
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_MS / 1000):
                    while wait := clock.seconds_until(self._next):
                        self._sooner.clear()
                        with suppress(TimeoutError):
                            async with asyncio.timeout(wait):
                                await self._sooner.wait()

    async def _tick(self) -> None:
        reviews, turns, soonest = await self._store.tick(self._lanes, self._node_timeout, LEASE_MS)
        for record in reviews:
            self._tasks.spawn(self._review(record))
        for record in turns:
            self._engines.take_turn(unpack(record))
        if soonest is not None:
            self.wake_by(soonest)

    async def _review(self, record: bytes) -> None:
        found = unpack(record)
        for _ in range(_ATTEMPTS):
            online = await self._store.online(found.players) if minds_absence(found) else {}
            state = await self._table.load(found.id)
            if state.game.status != found.status:
                found = state.game
                continue
            game = self._timing.review(state.game, online, self._store.clock.now())
            due = game.status != "over" and self._timing.deadline(game)
            effects: Effects = {"present": online, "due": due}
            if await self._table.save(state, game, extra=effects):
                return
