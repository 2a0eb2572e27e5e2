"""Telling watchers what engines and bots say of their moves, where that gives nothing away."""

from noughts.server.bus import Bus
from noughts.server.game import notes
from noughts.server.game.checks import is_secret
from noughts.server.live.cache import Cache
from noughts.server.live.events import WatchersUpdated
from noughts.server.session import Message


class Notes:
    def __init__(self, cache: Cache, bus: Bus) -> None:
        self._cache = cache
        bus.subscribe(WatchersUpdated, self._updated)

    def _updated(self, event: WatchersUpdated) -> None:
        entry = self._cache.entries.get(event.game)
        if not (entry and entry.watchers and entry.state and entry.state.game.notes):
            return
        game, watchers = entry.state.game, entry.watchers
        if is_secret(game):
            return
        message = Message.of(notes.of_seats(game))
        for session in watchers if event.only is None else watchers.intersection(event.only):
            if game.end or session.player_id not in entry.players:
                session.send(message)
