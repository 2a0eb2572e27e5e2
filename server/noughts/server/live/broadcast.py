"""Sending a stored game to its players and watchers on this node."""

from collections.abc import Collection

from noughts.server.bus import Bus
from noughts.server.game import views
from noughts.server.game.model import ENGINE_PREFIX, Game
from noughts.server.live.cache import Cache, Entry, State
from noughts.server.live.events import (
    ChallengeChanged,
    EngineSeated,
    MatchBegan,
    RulesFailed,
    WatchedGameBeganOrEnded,
    WatchersUpdated,
)
from noughts.server.session import LocalPlayer, Message, Session
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import GameStored
from noughts.server.store.records import Record, Unreadable, unpack


class Broadcast:
    """States must be shown in the order in which Redis returned them."""

    def __init__(
        self,
        cache: Cache,
        players: dict[str, LocalPlayer],
        clock: RealmClock,
        bus: Bus,
        first_move_ms: int,
    ) -> None:
        self._first_move = first_move_ms
        self._cache = cache
        self._players = players
        self._now = clock.now
        self._bus = bus
        bus.subscribe(GameStored, self._stored_elsewhere)

    def show(self, state: State) -> None:
        """Cache a new state, and send it to the game's players and watchers here."""
        game, entries = state.game, self._cache.entries
        if (entry := entries.get(game.id)) is None:
            entry = entries[game.id] = Entry(game.id, [])
        earlier, entry.state = entry.state, state
        entry.shown += 1
        new_status = earlier is None or earlier.game.status != game.status
        if earlier is None or entry.seats is None or earlier.game.seats != game.seats:
            entry.seats, entry.players = views.shown_seats(game), game.players
            new_status = new_status or game.status == "waiting"  # Someone may have sat down.
        if new_status:
            self._cache.hold_for_players(entry, game)
        if game.end and (earlier is None or earlier.game.rematch_offers != game.rematch_offers):
            self._cache.note_offer(game)
        if state.position.rows:
            message = Message(
                views.game_event(game, state.position, entry.seats, self._now(), self._first_move)
            )
            for id in entry.players:
                if player := self._players.get(id):
                    for session in player.sessions:
                        session.send(message)
            if entry.watchers:
                if new_status:
                    self._bus.publish(WatchedGameBeganOrEnded(game.id))
                for session in entry.watchers:
                    session.send(message)
                self._bus.publish(WatchersUpdated(game.id))
        if state.position.fault == "broken" and not game.end and self.players_sessions(entry):
            self._bus.publish(RulesFailed(game.id))
        if new_status:
            if game.status == "playing":
                self._announce_start(entry, game)
            if game.challenge and game.seq <= 1:  # Its first change of status is the answer.
                self._bus.publish(ChallengeChanged(game))
            self._cache.release(game.id)

    def show_record(self, record: Record, newcomers: Collection[Session] = ()) -> State:
        """Show a record from Redis if it is news. `newcomers` are sent it even if it is not."""
        game = record.game
        cached, state = self._cache.state(game.id), self._cache.state_of(record)
        if cached is None and newcomers and game.status == "over":
            # An old game that somebody looks up is no news to its players.
            if entry := self._cache.entries.get(game.id):
                entry.state, entry.players = state, game.players
                self._cache.release(game.id)
        elif state is not cached:
            self.show(state)
            return state
        if newcomers and state.position.rows:
            seats, now = views.shown_seats(game), self._now()
            message = Message(views.game_event(game, state.position, seats, now, self._first_move))
            for session in newcomers:
                session.send(message)
        return state

    def to_everyone(self, entry: Entry, message: Message) -> None:
        """Send any message to a game's players and watchers here."""
        for session in (*self.players_sessions(entry), *(entry.watchers or ())):
            session.send(message)

    def players_sessions(self, entry: Entry) -> list[Session]:
        here = filter(None, map(self._players.get, entry.players))
        return [session for player in here for session in player.sessions]

    def _announce_start(self, entry: Entry, game: Game) -> None:
        if game.traits.matchmade:
            for id in entry.players:
                self._bus.publish(MatchBegan(id, game.id, game.began))
        for seat in game.seats:
            if seat and seat.kind == "engine":
                engine = seat.id.removeprefix(ENGINE_PREFIX)
                self._bus.publish(EngineSeated(game.id, engine, game.rules))

    def _stored_elsewhere(self, event: GameStored) -> None:
        try:
            record = unpack(event.record)
        except Unreadable:
            return  # It is logged and set aside when it is next read by its id.
        cached = self._cache.state(record.game.id)
        if cached is None or cached.data != record.data:
            self.show(self._cache.following(cached, record))
