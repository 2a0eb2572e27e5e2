"""Watchers: who they are on this node, and how many there are on all."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from noughts.protocol.events import Watchers
from noughts.server.games.rooms import Room, Rooms
from noughts.server.players.roster import Roster
from noughts.server.session import Message, Session
from noughts.server.store.store import Store

_COUNT_INTERVAL = 0.25
"""Counts go out at most this often; a crowd's arrival would otherwise cost its square."""


class Audience:
    def __init__(self, store: Store, roster: Roster, rooms: Rooms) -> None:
        self._store = store
        self._roster = roster
        self._rooms = rooms
        self._miscounted: set[str] = set()
        self.on_arrival: list[Callable[[Room, tuple[Session, ...]], None]] = []
        store.on_mail("watchers", lambda game: self._recount_soon(game.decode()))

    def add(
        self, game: str, players: list[str], sessions: Iterable[Session], follow: bool = False
    ) -> asyncio.Future[Any]:
        """Send `sessions` the game now and after each change. Its players are not counted."""
        newcomers = tuple(sessions)
        room = self._rooms.open.setdefault(game, Room(game, players))
        watchers = room.watchers = room.watchers or set()
        before = len(watchers)
        watchers.update(s for s in newcomers if s.presence and s.presence.id not in players)
        if follow:
            room.followers = room.followers or set()
            room.followers.update(watchers.intersection(newcomers))
        room.count = None
        self._recount_soon(game)
        return self._register(room, len(watchers) - before, newcomers)

    def remove(self, game: str, sessions: Iterable[Session]) -> None:
        room = self._rooms.open.get(game)
        if room and room.watchers and (leaving := room.watchers.intersection(sessions)):
            room.watchers -= leaving
            if room.followers:
                room.followers -= leaving
            self._store.watch(game, -len(leaving), room.players, lambda record, total: None)
            self._recount_soon(game)
            self._rooms.release(game)

    def add_followers(self, room: Room, rematch: str, followers: list[Session]) -> None:
        """Their count is passed on too, so that it shares a packet with the new game."""
        self.add(rematch, room.players, followers, follow=True)
        self._counted(self._rooms.open[rematch], b"", len(followers))

    def unseat_players(self, room: Room) -> None:
        """Stop counting a watcher who has taken a seat, and now gets the game as a player."""
        self.remove(room.id, self._roster.sessions(room.players))

    def announce(self) -> None:
        """Register every watcher again, and catch up on every game, after a break."""
        for room in list(self._rooms.open.values()):
            self._register(room, len(room.watchers or ()), ())

    def _register(
        self, room: Room, change: int, newcomers: tuple[Session, ...]
    ) -> asyncio.Future[Any]:
        before = room.shown

        def registered(record: bytes, total: int) -> None:
            if not record:
                self._rooms.forget(room)
                return
            state = self._rooms.show_record(record, newcomers if room.shown == before else ())
            if room.shown != before:  # Everyone has been sent the latest state since.
                return
            if not newcomers and state.game.clock and state.game.status == "playing":
                self._rooms.show(state)  # After a break, with the time that was credited.
            for notify in self.on_arrival:
                notify(room, newcomers)

        return self._store.watch(room.id, change, room.players, registered)

    def _recount_soon(self, game: str) -> None:
        if not self._miscounted:
            asyncio.get_running_loop().call_later(_COUNT_INTERVAL, self._recount)
        self._miscounted.add(game)

    def _recount(self) -> None:
        games, self._miscounted = self._miscounted, set()
        for game in games:
            if room := self._rooms.open.get(game):
                self._store.watch(game, 0, [], partial(self._counted, room))

    def _counted(self, room: Room, record: bytes, total: int) -> None:
        if total != room.count:
            room.count = total
            message = Message.of(Watchers(game=room.id, count=total))
            for session in (*self._roster.sessions(room.players), *(room.watchers or ())):
                session.send(message)
