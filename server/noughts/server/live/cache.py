"""The games that this node's connections play or watch, as Redis last had them."""

from noughts.server.bus import Bus
from noughts.server.game.model import Game
from noughts.server.game.positions import Position, Positions
from noughts.server.session import LocalPlayer, Session
from noughts.server.store.events import GameLost
from noughts.server.store.records import Record


class State(Record, frozen=True, gc=False):
    """A stored game with its position."""

    position: Position


class Entry:
    __slots__ = ("count", "followers", "id", "players", "seats", "shown", "state", "watchers")

    def __init__(self, game: str, players: list[str]) -> None:
        self.id = game
        self.players = players
        self.state: State | None = None
        self.seats: object = None
        """The seats as clients see them, which few changes alter."""
        self.shown = 0
        """How many states have been sent to everyone."""
        self.watchers: set[Session] | None = None
        self.followers: set[Session] | None = None
        """The watchers who go on to the rematch."""
        self.count: int | None = None
        """The number of watchers that everyone here has been told."""


class Cache:
    def __init__(self, players: dict[str, LocalPlayer], positions: Positions, bus: Bus) -> None:
        self._players = players
        self._positions = positions
        self.entries: dict[str, Entry] = {}
        bus.subscribe(GameLost, lambda event: self.forget(event.game))

    def state(self, game: str) -> State | None:
        entry = self.entries.get(game)
        return entry.state if entry else None

    def state_of(self, record: Record) -> State:
        """Add the position to a record that came from Redis. The cache itself is not changed."""
        cached = self.state(record.game.id)
        if cached and cached.data == record.data and cached.position.fault != "broken":
            return cached
        return self.following(cached, record)

    def following(self, cached: State | None, record: Record) -> State:
        """The state for a record that is newer than the cached one."""
        return State(
            record.game, record.data, record.unknown, self.position_of(record.game, cached)
        )

    def position_of(self, game: Game, earlier: State | None) -> Position:
        """Quick where an `earlier` state of the game is at most one move behind."""
        if earlier and not earlier.position.fault:
            before, history = earlier.game.history, game.history
            if history and history[:-1] == before:
                return earlier.position.after(history[-1])
            if history == before:
                return earlier.position
        return self._positions.of(game)

    def hold_for_players(self, entry: Entry, game: Game) -> None:
        """Keep a game while a player here has it unfinished, or as their latest result."""
        for id in entry.players:
            if (player := self._players.get(id)) is None:
                continue
            if game.status == "over":
                player.games.pop(game.id, None)
                previous, player.finished = player.finished, game.id
                self.release(previous)
            else:
                player.games[game.id] = game.is_timed

    def note_offer(self, game: Game) -> None:
        """Keep track of who here offers a rematch of this game."""
        for index, seat in enumerate(game.seats):
            if seat and (player := self._players.get(seat.id)):
                if player.offers:
                    player.offers = tuple([other for other in player.offers if other != game.id])
                if game.offered_by == index:
                    player.offers += (game.id,)

    def release(self, game: str) -> None:
        """Forget a game unless somebody here still needs it."""
        entry = self.entries.get(game)
        if entry is None or entry.watchers:
            return
        for id in entry.players:
            player = self._players.get(id)
            if player and (game in player.games or game == player.finished):
                return
        del self.entries[game]

    def forget(self, game: str) -> None:
        """The game is no longer stored, or cannot be read."""
        if (entry := self.entries.get(game)) is None:
            return
        entry.state = None
        for id in entry.players:
            if player := self._players.get(id):
                player.games.pop(entry.id, None)
        self.release(entry.id)
