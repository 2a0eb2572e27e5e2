"""The players who are connected to this node, and their coming and going."""

from collections.abc import Callable
from functools import partial

from noughts.protocol.events import Player
from noughts.server.bus import Bus
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache
from noughts.server.live.events import ReviewDue, SigningOut
from noughts.server.session import LocalPlayer, Session
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import PlayerRenamed, Rejoined
from noughts.server.store.presence import PresenceStore
from noughts.server.store.records import Record


class Presence:
    """The only part that adds to `players` or takes from it."""

    def __init__(
        self,
        store: PresenceStore,
        players: dict[str, LocalPlayer],
        cache: Cache,
        broadcast: Broadcast,
        clock: RealmClock,
        bus: Bus,
    ) -> None:
        self._store = store
        self._players = players
        self._cache = cache
        self._broadcast = broadcast
        self._clock = clock
        self._bus = bus
        bus.subscribe(PlayerRenamed, self._renamed)
        bus.subscribe(Rejoined, self._announce)

    async def sign_in(
        self, session: Session, who: Player, greet: Callable[[tuple[str, ...]], None]
    ) -> None:
        """`greet` gets the ids of the player's unfinished games, just before they are sent."""
        self.sign_out(session)
        player = self._players.setdefault(who.id, LocalPlayer(who))
        player.name = who.name

        def arrived(records: list[Record]) -> None:
            session.signed_in = player
            player.sessions += (session,)
            greet(tuple(record.game.id for record in records))
            self._catch_up(player, records, (session,))

        player.arriving += 1
        try:
            await self._store.arrive(player.id, arrived)
        finally:
            player.arriving -= 1
            self._release(player)

    def sign_out(self, session: Session) -> None:
        if player := session.signed_in:
            self._bus.publish(SigningOut(session))
            session.signed_in = None
            player.sessions = tuple(other for other in player.sessions if other is not session)
            self._release(player)

    def _announce(self, event: Rejoined) -> None:
        for player in self._players.values():
            self._store.arrive(player.id, partial(self._catch_up, player))

    def _catch_up(
        self, player: LocalPlayer, records: list[Record], newcomers: tuple[Session, ...] = ()
    ) -> None:
        for record in records:
            self._broadcast.show_record(record, newcomers)
            player.games.add(record.game.id)
            if record.game.clock:
                self._bus.publish(ReviewDue(self._clock.now()))

    def _release(self, player: LocalPlayer) -> None:
        if player.sessions or player.arriving:
            return
        del self._players[player.id]
        self._store.leave(player.id)
        for game in (*player.games, player.finished):
            if (state := self._cache.state(game)) and state.game.clock:
                self._bus.publish(ReviewDue(self._clock.now()))
            self._cache.release(game)

    def _renamed(self, event: PlayerRenamed) -> None:
        if player := self._players.get(event.player):
            player.name = event.name
