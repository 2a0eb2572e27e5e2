"""The heartbeat, and the due work that it fetches: flags, absences and expiry."""

import asyncio
from contextlib import suppress

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.game.change import Change
from noughts.server.game.deadlines import Deadlines, presence_matters
from noughts.server.game.endings import call_off
from noughts.server.game.model import Game
from noughts.server.live.cache import State
from noughts.server.live.commit import Commits
from noughts.server.live.events import ReviewDue, RulesFailed
from noughts.server.store.clock import RealmClock
from noughts.server.store.due import DueStore
from noughts.server.store.index_updates import Indexer
from noughts.server.store.presence import PresenceStore
from noughts.server.tasks import Tasks

_HEARTBEAT_MS = 500
_CLOSEST_TICKS = 0.005


class DeadlineJob:
    def __init__(
        self,
        store: DueStore,
        presence: PresenceStore,
        commits: Commits,
        deadlines: Deadlines,
        indexer: Indexer,
        clock: RealmClock,
        tasks: Tasks,
        bus: Bus,
    ) -> None:
        self._store = store
        self._presence = presence
        self._commits = commits
        self._deadlines = deadlines
        self._indexer = indexer
        self._clock = clock
        self._tasks = tasks
        self._next = 0
        self._sooner = asyncio.Event()
        bus.subscribe(ReviewDue, lambda event: self._tick_by(event.at))
        bus.subscribe(RulesFailed, self._abort)

    async def run(self) -> None:
        while True:
            self._next = self._clock.now() + _HEARTBEAT_MS
            with suppress(Refused):
                await self._tick()
            await asyncio.sleep(_CLOSEST_TICKS)
            # Realm time stands still in an outage, so the wait is also bounded in real time.
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_MS / 1000):
                    await self._wait_for_next()

    async def _wait_for_next(self) -> None:
        while wait := self._clock.seconds_until(self._next):
            self._sooner.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._sooner.wait()

    def _tick_by(self, due: int) -> None:
        if due < self._next:
            self._next = due
            self._sooner.set()

    async def _tick(self) -> None:
        due = await self._store.tick()
        for game in due.reviews:
            self._tasks.spawn(self._review(game))
        if due.soonest is not None:
            self._tick_by(due.soonest)

    async def _review(self, found: Game) -> None:
        """If this is refused the game stays due, and a later tick hands it out again."""
        online = await self._presence.present(found.involved) if presence_matters(found) else {}
        engine = found.traits.competitive and found.engine_to_move
        served = await self._store.last_served(engine, found.variant) if engine else 0

        def decide(state: State, now: int) -> Change:
            if presence_matters(state.game) and not online:
                raise Refused("stale", "The players were not looked for, and now they matter.")
            return self._deadlines.review(state.game, online, now, served)

        await self._commits.change_async(
            found.id, decide, lambda game: self._indexer.reviewed(game, online, served)
        )

    def _abort(self, event: RulesFailed) -> None:
        """End a game that its player cannot go on with."""

        def decide(state: State, now: int) -> Change:
            return (
                call_off(state.game, now)
                if state.position.fault == "broken"
                else Change(state.game)
            )

        self._tasks.spawn(self._commits.change_async(event.game, decide))
