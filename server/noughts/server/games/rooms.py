"""The cache of the games that this node's connections play or watch, and their fan-out."""

from collections.abc import Callable

from noughts.server.games import views
from noughts.server.games.game import unpack
from noughts.server.games.positions import Positions
from noughts.server.games.state import State, state_of
from noughts.server.players.roster import Presence, Roster
from noughts.server.session import Session
from noughts.server.store.store import Store


class Room:
    __slots__ = ("count", "followers", "id", "players", "seats", "shown", "state", "watchers")

    def __init__(self, game: str, players: list[str]) -> None:
        self.id = game
        self.players = players
        self.seats: object = None
        self.state: State | None = None
        self.shown = 0
        """How many states have been sent to everyone."""
        self.watchers: set[Session] | None = None
        self.followers: set[Session] | None = None
        """The watchers who go on to the rematch."""
        self.count: int | None = None
        """The number of watchers that everyone here has been told."""


class Rooms:
    """States must be shown here in the order in which the store returned them."""

    def __init__(self, store: Store, roster: Roster, positions: Positions) -> None:
        self._clock = store.clock
        self._present = roster.present
        self._positions = positions
        self.open: dict[str, Room] = {}
        self.on_seated: Callable[[Room], None] = lambda room: None
        self.on_watched_change: list[Callable[[Room], None]] = []
        self.on_match: Callable[[Presence, str], None] = lambda presence, game: None
        store.on_mail("game", self.show_record)

    def state(self, game: str) -> State | None:
        room = self.open.get(game)
        return room.state if room else None

    def show_record(self, record: bytes, newcomers: tuple[Session, ...] = ()) -> State:
        """Show a state if it is news. `newcomers` are sent it even if it is not."""
        game = unpack(record)
        state = self.state(game.id)
        if state is None and newcomers and game.status == "over":
            # An old game that somebody looks up is no news to its players.
            state = state_of(game, record, None, self._positions)
            if room := self.open.get(game.id):
                room.state, room.players = state, game.players
                self.release(game.id)
        elif state is None or state.record != record:
            state = state_of(game, record, state, self._positions)
            self.show(state)
            return state
        self.send(state, newcomers)
        return state

    def send(self, state: State, sessions: tuple[Session, ...]) -> None:
        if state.position and sessions:
            message = views.event(
                state.game, views.shown_seats(state.game.seats), state.position, self._clock.now()
            )
            for session in sessions:
                session.send(message)

    def show(self, state: State) -> None:
        """Remember a new state, and send it to the game's players and watchers on this node."""
        game = state.game
        room = self.open.get(game.id)
        if room is None:
            room = self.open[game.id] = Room(game.id, game.players)
        earlier, room.state = room.state, state
        room.shown += 1
        turning_point = earlier is None or earlier.game.status != game.status
        if earlier is None or earlier.game.seats is not game.seats or room.seats is None:
            room.seats = views.shown_seats(game.seats)
        if turning_point:
            room.players = game.players
            self._hold(room, state)
        if state.position:
            message = views.event(game, room.seats, state.position, self._clock.now())
            for player in room.players:
                if presence := self._present.get(player):
                    for session in presence.sessions:
                        session.send(message)
            if room.watchers:
                if turning_point:
                    self.on_seated(room)
                for session in room.watchers:
                    session.send(message)
                for notify in self.on_watched_change:
                    notify(room)
        if turning_point:
            self._announce_match(room, state)
            self.release(room.id)

    def _hold(self, room: Room, state: State) -> None:
        """Keep the room while a player here has it unfinished, or as their latest result."""
        for player in room.players:
            if (presence := self._present.get(player)) is None:
                continue
            if state.game.status == "over":
                presence.games.discard(room.id)
                previous, presence.finished = presence.finished, room.id
                self.release(previous)
            else:
                presence.games.add(room.id)

    def _announce_match(self, room: Room, state: State) -> None:
        if state.game.mode == "match" and state.game.status == "playing":
            for player in room.players:
                if presence := self._present.get(player):
                    self.on_match(presence, room.id)

    def release(self, game: str) -> None:
        """Forget a game unless somebody here still needs it."""
        room = self.open.get(game)
        if room is None or room.watchers:
            return
        for player in room.players:
            presence = self._present.get(player)
            if presence and (game in presence.games or game == presence.finished):
                return
        del self.open[game]

    def forget(self, room: Room) -> None:
        """The game is no longer stored."""
        room.state = None
        for player in room.players:
            if presence := self._present.get(player):
                presence.games.discard(room.id)
        self.release(room.id)
