"""The players who are connected to this node, and their coming and going."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from noughts.protocol import Refused
from noughts.protocol.events import Player, Renamed, SignedOut
from noughts.server.bus import Bus
from noughts.server.game.model import Game
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache
from noughts.server.live.events import Began, ChallengeChanged, ReviewDue, SignedIn, SigningOut
from noughts.server.session import LocalPlayer, Message, Session
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import (
    Entered,
    PlayerRenamed,
    RealmUpgraded,
    Rejoined,
    TokensChanged,
)
from noughts.server.store.presence import Arrival, PresenceStore

Greet = Callable[[tuple[str, ...], list[Game]], None]
"""Gets the ids of a player's unfinished games, just before they are sent, and missed results."""

_POLICY_VIOLATION = 1008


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
        bus.subscribe(PlayerRenamed, lambda e: self.rename(e.player, e.name, e.registered))
        bus.subscribe(TokensChanged, lambda event: self._check_tokens(event.player))
        bus.subscribe(Rejoined, self._announce)
        # An older server may have taken the review of an offer or a waiting game, and done nothing.
        bus.subscribe(RealmUpgraded, self._announce)

    def begin(self, session: Session) -> None:
        """The connection is in use, with a player or without."""
        if not session.has_begun:
            session.has_begun = True
            self._bus.publish(Began(session))

    async def sign_in(
        self, session: Session, who: Player, token: str, greet: Greet, with_missed: bool
    ) -> None:
        """`token` is the hash of the one that it is known by."""
        if session.signed_in:
            self.sign_out(session)
        player = self._players.setdefault(who.id, LocalPlayer(who))

        def arrived(found: Arrival) -> None:
            self._keep_name(player, found.player)
            session.signed_in, session.token = player, token
            player.sessions += (session,)
            self._bus.publish(SignedIn(session))
            found.games.sort(key=lambda record: record.game.moved_at)
            own = [each.game for each in found.games if each.game.challenged != player.id]
            unfinished = tuple(game.id for game in own if not game.end)
            greet(unfinished, [record.game for record in found.missed])
            self._catch_up(player, found, (session,))
            self.begin(session)

        player.arriving += 1
        try:
            await self._store.arrive(player.id, with_missed, token, arrived)
        finally:
            player.arriving -= 1
            self._release(player)

    def sign_out(self, session: Session) -> None:
        if session.has_begun:
            self._bus.publish(SigningOut(session))
        if player := session.signed_in:
            session.signed_in, session.token = None, ""
            player.sessions = tuple(other for other in player.sessions if other is not session)
            self._release(player)

    @contextmanager
    def ending_token(self, session: Session) -> Iterator[None]:
        """For a command that ends its own token. Its connection is signed out, and stays open."""
        player, token, session.token = session.player, session.token, ""
        try:
            yield
        except Refused:
            session.token = token
            self._check_tokens(player.id)
            raise
        self.sign_out(session)

    def silence_changed(self, session: Session) -> None:
        """A connection has stopped answering, or has begun again."""
        if session.signed_in:
            self._report_silence(session.signed_in)

    def rename(self, id: str, name: str, registered: bool) -> None:
        """Tell a player's connections here of their new name."""
        if player := self._players.get(id):
            player.name, player.registered = name, registered
            player.send(Message.of(Renamed(player=player.public())))

    def _keep_name(self, player: LocalPlayer, stored: Player) -> None:
        """The mail that told of a new name may have been lost with this node's former id."""
        if stored.name and (stored.name, stored.registered) != (player.name, player.registered):
            self.rename(player.id, stored.name, stored.registered)

    def _check_tokens(self, id: str) -> None:
        """Close the player's connections here whose tokens have ended."""
        if (player := self._players.get(id)) is None or not player.sessions:
            return

        def close(ended: dict[str, SignedOut]) -> None:
            for session in player.sessions:
                if session.token and (event := ended.get(session.token)):
                    session.token = ""  # The commands that it has queued are refused.
                    session.send(Message.of(event))
                    session.close(_POLICY_VIOLATION, event.cause)

        self._store.check_tokens(id, list({each.token for each in player.sessions}), close)

    def _report_silence(self, player: LocalPlayer) -> None:
        is_silent = bool(player.sessions) and all(each.is_silent for each in player.sessions)
        if is_silent != player.is_silent:
            player.is_silent = is_silent
            self._store.set_silent(player.id, is_silent)
            self._bus.publish(ReviewDue(self._clock.now()))

    def _announce(self, event: Rejoined | RealmUpgraded) -> None:
        for player in self._players.values():
            self._store.arrive(player.id, False, None, partial(self._catch_up, player))
            self._check_tokens(player.id)
            if player.is_silent:
                self._store.set_silent(player.id, True)

    def _catch_up(
        self, player: LocalPlayer, found: Arrival, newcomers: tuple[Session, ...] = ()
    ) -> None:
        self._keep_name(player, found.player)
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
