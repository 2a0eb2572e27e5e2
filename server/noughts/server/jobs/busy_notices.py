"""Telling the players and watchers on this node that the computer is keeping them waiting."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from noughts.protocol import Refused, events
from noughts.server.bus import Bus
from noughts.server.game.model import Game
from noughts.server.jobs.turn_queue import TurnQueue
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache
from noughts.server.live.events import EngineSeated
from noughts.server.session import Message
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.store.index_updates import queue_of
from noughts.server.store.turns import TurnStore

_EVERY = 1.0
_PATIENCE_MS = 1000


class BusyNotices:
    def __init__(
        self,
        settings: Settings,
        store: TurnStore,
        queue: TurnQueue,
        cache: Cache,
        broadcast: Broadcast,
        clock: RealmClock,
        bus: Bus,
    ) -> None:
        self._store = store
        self._queue = queue
        self._cache = cache
        self._broadcast = broadcast
        self._clock = clock
        usual = max(settings.engine_time, settings.engine_pause, settings.exhibition_pause)
        self._overdue_ms = usual * 1000 + _PATIENCE_MS
        """A claimed turn is told of after this long, as its worker may be slow to start."""
        self._games: set[str] = set()
        """The games here that have an engine in them."""
        bus.subscribe(EngineSeated, lambda event: self._games.add(event.game))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_EVERY)
            by_lane: defaultdict[tuple[str, ...], list[Game]] = defaultdict(list)
            for game in self._waiting():
                by_lane[self._queue.shares_workers_with(queue_of(game))].append(game)
            with suppress(Refused):
                for queues, games in by_lane.items():
                    found = await self._store.ahead_of(games, queues)
                    for game, ahead in zip(games, found, strict=True):
                        self._tell(game, ahead)

    def _waiting(self) -> list[Game]:
        states = filter(None, map(self._cache.state, self._games))
        games = [state.game for state in states if not state.game.end]
        self._games = {game.id for game in games}
        long_ago = self._clock.now() - _PATIENCE_MS
        return [game for game in games if game.engine_to_move and game.moved_at < long_ago]

    def _tell(self, game: Game, ahead: int | None) -> None:
        entry = self._cache.entries.get(game.id)
        if not (entry and entry.state and entry.state.game.seq == game.seq):
            return
        if ahead is not None or self._clock.now() > game.moved_at + self._overdue_ms:
            event = events.Busy(game=game.id, seq=game.seq, ahead=ahead or 0)
            self._broadcast.to_everyone(entry, Message.of(event))
