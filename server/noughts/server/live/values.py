"""Telling watchers who stands better: with best play where that is proved, or else by estimate."""

from contextlib import suppress

from noughts.plugins import PluginError
from noughts.protocol import events
from noughts.server.bus import Bus
from noughts.server.game.checks import is_secret
from noughts.server.live.cache import Cache, Entry, State
from noughts.server.live.events import WatchersUpdated
from noughts.server.live.thinking import ANALYSIS_DELAY, Thinking
from noughts.server.session import Message, Session
from noughts.server.store.clock import RealmClock
from noughts.server.tasks import Tasks

_SECONDS = 0.1


class Values:
    """Sends the value of the latest position, skipping any that the search is too slow for."""

    def __init__(
        self, thinking: Thinking, cache: Cache, clock: RealmClock, tasks: Tasks, bus: Bus
    ) -> None:
        self._thinking = thinking
        self._cache = cache
        self._clock = clock
        self._tasks = tasks
        self._assessing: set[Entry] = set()
        bus.subscribe(WatchersUpdated, self._updated)

    def _updated(self, event: WatchersUpdated) -> None:
        if entry := self._cache.entries.get(event.game):
            self._send(entry, event.only)

    def _send(self, entry: Entry, only: tuple[Session, ...] | None) -> None:
        """A value that is already known shares its move's packet."""
        state, watchers = _wanted(entry), entry.watchers
        if not state or not watchers:
            return
        game, value = state.game, state.position.value
        if value is None:
            if entry not in self._assessing:
                self._assessing.add(entry)
                self._tasks.spawn(self._assess(entry, game.rules))
            return
        message = Message.of(
            events.Value(game=game.id, seq=game.seq, winner=value[0], moves=value[1])
            if isinstance(value, tuple)
            else events.Estimate(game=game.id, seq=game.seq, estimate=value)
        )
        for session in watchers if only is None else watchers.intersection(only):
            session.send(message)

    async def _assess(self, entry: Entry, variant: str) -> None:
        try:
            with suppress(PluginError):
                while (state := _wanted(entry)) and state.position.value is None:
                    rank = self._clock.now() + ANALYSIS_DELAY
                    with await self._thinking.place_for(variant, rank) as place:
                        if state := _wanted(entry):  # It may have moved on during the wait.
                            seconds = self._thinking.seconds(_SECONDS)
                            found, _ = await place.assess(variant, state.game.history, seconds)
                            state.position.value = found.value or round(found.score, 3)
                self._send(entry, None)
        finally:
            self._assessing.remove(entry)


def _wanted(entry: Entry) -> State | None:
    """The game's state, if there is anyone who may be told its value."""
    state = entry.state
    if entry.watchers and state and not state.position.fault and not is_secret(state.game):
        return state
    return None
