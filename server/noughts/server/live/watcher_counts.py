"""Telling a game's players and watchers how many watch it, on all nodes together."""

import asyncio
from functools import partial

from noughts.protocol.events import Watchers
from noughts.server.bus import Bus
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache, Entry
from noughts.server.session import Message
from noughts.server.store.events import WatchersChanged
from noughts.server.store.presence import WatcherStore

_INTERVAL = 0.25
"""Counts go out at most this often; a crowd's arrival would otherwise cost its square."""


class WatcherCounts:
    def __init__(self, store: WatcherStore, cache: Cache, broadcast: Broadcast, bus: Bus) -> None:
        self._store = store
        self._cache = cache
        self._broadcast = broadcast
        self._changed: set[str] = set()
        bus.subscribe(WatchersChanged, lambda event: self.recount_soon(event.game))

    def recount_soon(self, game: str) -> None:
        if not self._changed:
            asyncio.get_running_loop().call_later(_INTERVAL, self._recount)
        self._changed.add(game)

    def tell(self, entry: Entry, count: int) -> None:
        if count != entry.count:
            entry.count = count
            self._broadcast.to_everyone(entry, Message.of(Watchers(game=entry.id, count=count)))

    def _recount(self) -> None:
        games, self._changed = self._changed, set()
        for game in games:
            if entry := self._cache.entries.get(game):
                self._store.count(game, partial(self.tell, entry))
