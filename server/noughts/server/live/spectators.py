"""Which connections on this node watch which games, by their own choice or on TV."""

import asyncio
from collections.abc import Collection, Iterable
from typing import Any

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.game.model import Game
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache, Entry
from noughts.server.live.events import (
    SignedIn,
    SigningOut,
    WatchedGameBeganOrEnded,
    WatchersUpdated,
)
from noughts.server.live.watcher_counts import WatcherCounts
from noughts.server.session import Session
from noughts.server.store.events import GameRewritten, Rejoined
from noughts.server.store.presence import WatcherStore
from noughts.server.store.records import Record


class Spectators:
    """A game's own players are never its watchers: they are sent it in any case."""

    def __init__(
        self,
        store: WatcherStore,
        cache: Cache,
        broadcast: Broadcast,
        counts: WatcherCounts,
        bus: Bus,
        limit: int,
    ) -> None:
        self._store = store
        self._cache = cache
        self._broadcast = broadcast
        self._counts = counts
        self._bus = bus
        self._limit = limit
        bus.subscribe(WatchedGameBeganOrEnded, self._remove_players)
        bus.subscribe(WatchersUpdated, self._follow_rematch)
        bus.subscribe(SigningOut, self._leave)
        bus.subscribe(SignedIn, self._leave_own_games)
        bus.subscribe(GameRewritten, self._read_again)
        bus.subscribe(Rejoined, self._announce)

    async def watch(self, session: Session, game: Game, follow: bool) -> None:
        """Send the game now and after each change. With `follow`, its rematches too."""
        if session.player_id not in game.players and game.id not in session.watching:
            self._make_room(session)
            session.watching += (game.id,)
        await self._add(game.id, game.players, (session,), follow)

    def unwatch(self, game: str, sessions: Collection[Session]) -> None:
        for session in sessions:
            session.watching = tuple([other for other in session.watching if other != game])
        self._remove(game, [session for session in sessions if session.on_tv != game])

    def start_tv(self, game: Game, sessions: Collection[Session]) -> None:
        for session in sessions:
            session.on_tv = game.id
        self._add(game.id, game.players, tuple(sessions), follow=False)

    def stop_tv(self, game: str, sessions: Collection[Session]) -> None:
        for session in sessions:
            session.on_tv = ""
        self._remove(game, [session for session in sessions if game not in session.watching])

    def _add(
        self, game: str, players: list[str], newcomers: tuple[Session, ...], follow: bool
    ) -> asyncio.Future[Any]:
        entry = self._cache.entries.setdefault(game, Entry(game, players))
        watchers = entry.watchers = entry.watchers or set()
        before = len(watchers)
        watchers.update(each for each in newcomers if each.player_id not in players)
        if follow:
            entry.followers = entry.followers or set()
            entry.followers.update(watchers.intersection(newcomers))
        entry.count = None
        self._counts.recount_soon(game)
        return self._register(entry, len(watchers) - before, newcomers)

    def _remove(self, game: str, sessions: Iterable[Session]) -> None:
        entry = self._cache.entries.get(game)
        if entry and entry.watchers and (leaving := entry.watchers.intersection(sessions)):
            entry.watchers -= leaving
            if entry.followers:
                entry.followers -= leaving
            self._store.remove(game, len(leaving), entry.players)
            self._counts.recount_soon(game)
            self._cache.release(game)

    def _register(
        self, entry: Entry, added: int, newcomers: tuple[Session, ...]
    ) -> asyncio.Future[Any]:
        """Tell Redis of `added` watchers, and send the state that it returns to `newcomers`."""
        before = entry.shown

        def registered(record: Record | None) -> None:
            if record is None:
                self._cache.forget(entry.id)
                return
            state = self._broadcast.show_record(record, newcomers if entry.shown == before else ())
            if entry.shown != before:  # Everyone has been sent the latest state since.
                return
            if not newcomers and state.game.clock and state.game.status == "playing":
                self._broadcast.show(state)  # After an outage, with the time that was credited.
            self._bus.publish(WatchersUpdated(entry.id, newcomers))

        return self._store.add(entry.id, added, entry.players, registered)

    def _announce(self, event: Rejoined) -> None:
        """Register every watcher again, and catch up on every cached game."""
        for entry in list(self._cache.entries.values()):
            self._register(entry, len(entry.watchers or ()), ())

    def _read_again(self, event: GameRewritten) -> None:
        if entry := self._cache.entries.get(event.game):
            self._register(entry, 0, ())

    def _leave_own_games(self, event: SignedIn) -> None:
        session = event.session
        for game in (*session.watching, session.on_tv):
            if (entry := self._cache.entries.get(game)) and session.player_id in entry.players:
                self._remove(game, [session])

    def _remove_players(self, event: WatchedGameBeganOrEnded) -> None:
        """Stop counting a watcher who has taken a seat."""
        entry = self._cache.entries[event.game]
        self._remove(entry.id, self._broadcast.players_sessions(entry))

    def _follow_rematch(self, event: WatchersUpdated) -> None:
        """Move a game's followers to its rematch, all in one step."""
        entry = self._cache.entries.get(event.game)
        if entry and entry.followers and entry.state and (rematch := entry.state.game.rematch):
            followers, entry.followers = tuple(entry.followers), None
            self.unwatch(entry.id, followers)
            for session in followers:
                if rematch not in session.watching:
                    session.watching += (rematch,)
            self._add(rematch, entry.players, followers, follow=True)
            # Their count is passed on too, so that it shares a packet with the new game.
            self._counts.tell(self._cache.entries[rematch], len(followers))

    def _leave(self, event: SigningOut) -> None:
        for game in event.session.watching:
            self.unwatch(game, [event.session])

    def _make_room(self, session: Session) -> None:
        if len(session.watching) < self._limit:
            return
        for game in session.watching:
            state = self._cache.state(game)
            if state is None or state.game.status == "over":
                self.unwatch(game, [session])
                return
        text = f"One connection can watch {self._limit} games. Unwatch one first."
        raise Refused("rate_limited", text)
