"""The players who are connected to this node, and their coming and going."""

from collections.abc import Callable
from functools import partial

from noughts.protocol.events import Player, Renamed
from noughts.server.bus import Bus
from noughts.server.game.model import Game
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache
from noughts.server.live.events import ChallengeChanged, ReviewDue, SigningOut
from noughts.server.session import LocalPlayer, Message, Session
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import Entered, PlayerRenamed, RealmUpgraded, Rejoined
from noughts.server.store.presence import Arrival, PresenceStore

Greet = Callable[[tuple[str, ...], list[Game]], None]
"""Gets the ids of a player's unfinished games, just before they are sent, and missed results."""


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
        bus.subscribe(PlayerRenamed, lambda event: self.rename(event.player, event.name))
        bus.subscribe(Rejoined, self._announce)
        # An older server may have taken the review of an offer or a waiting game, and done nothing.
        bus.subscribe(RealmUpgraded, self._announce)

    async def sign_in(self, session: Session, who: Player, greet: Greet, with_missed: bool) -> None:
        self.sign_out(session)
        player = self._players.setdefault(who.id, LocalPlayer(who))
        player.name = who.name

        def arrived(found: Arrival) -> None:
            session.signed_in, session.has_begun = player, True
            player.sessions += (session,)
            found.games.sort(key=lambda record: record.game.moved_at)
            own = [each.game for each in found.games if each.game.challenged != player.id]
            unfinished = tuple(game.id for game in own if not game.end)
            greet(unfinished, [record.game for record in found.missed])
            self._catch_up(player, found, (session,))

        player.arriving += 1
        try:
            await self._store.arrive(player.id, with_missed, arrived)
        finally:
            player.arriving -= 1
            self._release(player)

    def sign_out(self, session: Session) -> None:
        if player := session.signed_in:
            self._bus.publish(SigningOut(session))
            session.signed_in = None
            player.sessions = tuple(other for other in player.sessions if other is not session)
            self._release(player)

    def silence_changed(self, session: Session) -> None:
        """A connection has stopped answering, or has begun again."""
        if session.signed_in:
            self._report_silence(session.signed_in)

    def rename(self, id: str, name: str) -> None:
        """Tell a player's connections here of their new name."""
        if player := self._players.get(id):
            player.name = name
            player.send(Message.of(Renamed(player=player.public())))

    def _report_silence(self, player: LocalPlayer) -> None:
        is_silent = bool(player.sessions) and all(each.is_silent for each in player.sessions)
        if is_silent != player.is_silent:
            player.is_silent = is_silent
            self._store.set_silent(player.id, is_silent)
            self._bus.publish(ReviewDue(self._clock.now()))

    def _announce(self, event: Rejoined | RealmUpgraded) -> None:
        for player in self._players.values():
            self._store.arrive(player.id, False, partial(self._catch_up, player))
            if player.is_silent:
                self._store.set_silent(player.id, True)

    def _catch_up(
        self, player: LocalPlayer, found: Arrival, newcomers: tuple[Session, ...] = ()
    ) -> None:
        for tournament in found.tournaments:
            self._bus.publish(Entered(player.id, tournament))
        for record in found.games:
            if record.game.challenged:
                self._bus.publish(ChallengeChanged(record.game, newcomers or player.sessions))
            if player.id not in record.game.players:
                continue
            self._broadcast.show_record(record, newcomers)
            if record.game.end:
                self._cache.note_offer(record.game)
            else:
                player.games[record.game.id] = record.game.is_timed
            if record.game.clock:
                self._bus.publish(ReviewDue(self._clock.now()))

    def _release(self, player: LocalPlayer) -> None:
        if player.sessions:
            self._report_silence(player)
        if player.sessions or player.arriving:
            return
        del self._players[player.id]
        self._store.leave(player.id)
        for game in (*player.games, player.finished):
            if (state := self._cache.state(game)) and state.game.clock:
                self._bus.publish(ReviewDue(self._clock.now()))
            self._cache.release(game)
