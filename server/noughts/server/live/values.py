"""Telling watchers who would win from the present position under best play."""

from contextlib import suppress

from noughts.plugins import EngineFailed, Pool, VariantFailed
from noughts.protocol import events
from noughts.server.bus import Bus
from noughts.server.game.checks import is_secret
from noughts.server.live.cache import Cache, Entry
from noughts.server.live.events import WatchersUpdated
from noughts.server.session import Message, Session
from noughts.server.tasks import Tasks


class Values:
    """Sends the value of the latest position, skipping any that the solver is too slow for."""

    def __init__(self, pool: Pool, cache: Cache, tasks: Tasks, bus: Bus) -> None:
        self._pool = pool
        self._cache = cache
        self._tasks = tasks
        self._unsolved: set[str] = set()
        self._solving: set[Entry] = set()
        bus.subscribe(WatchersUpdated, self._updated)

    def _updated(self, event: WatchersUpdated) -> None:
        if entry := self._cache.entries.get(event.game):
            self._send(entry, event.only)

    def _send(self, entry: Entry, only: tuple[Session, ...] | None) -> None:
        """A value that is already known shares its move's packet."""
        state, watchers = entry.state, entry.watchers
        if not watchers or not state or state.position.fault or is_secret(state.game):
            return
        if value := state.position.value:
            game, (winner, moves) = state.game, value
            event = events.Value(game=game.id, seq=game.seq, winner=winner, moves=moves)
            message = Message.of(event)
            for session in watchers if only is None else watchers.intersection(only):
                session.send(message)
        elif state.game.variant not in self._unsolved and entry not in self._solving:
            self._solving.add(entry)
            self._tasks.spawn(self._solve(entry))

    async def _solve(self, entry: Entry) -> None:
        try:
            with suppress(EngineFailed, VariantFailed):
                while (state := entry.state) and not (state.position.fault or state.position.value):
                    value = await self._pool.value(state.game.variant, state.game.history)
                    if value is None:
                        self._unsolved.add(state.game.variant)
                        return
                    state.position.value = value.winner, value.moves
                self._send(entry, None)
        finally:
            self._solving.remove(entry)
