"""A client's games: unfinished ones are kept, finished ones only while the program holds them."""

from collections import deque
from collections.abc import Collection
from weakref import WeakSet, WeakValueDictionary

from noughts.protocol import NoughtsError, Refused, events
from noughts.sdk._game import Game, GameEvent, Owner


class Games:
    def __init__(self, client: Owner) -> None:
        self._client = client
        self.known: WeakValueDictionary[str, Game] = WeakValueDictionary()
        self.followed: dict[str, Game] = {}
        """Unfinished games that the client plays or has asked to watch."""
        self.timed: set[str] = set()
        """The client's own games whose clocks are running."""
        self.offered: dict[str, Game] = {}
        """The client's finished games in which the opponent asks for a rematch."""
        self._own: WeakSet[Game] = WeakSet()
        self._ended: set[str] = set()
        """Own games that ended during a break, until their last state has been fetched."""
        self._on_tv = ""
        self._latest: deque[Game] = deque(maxlen=8)
        """Held because a game's event comes just before the reply that asks for it."""

    def of(self, event: events.Game) -> Game:
        if (game := self.known.get(event.game)) is None:
            game = self.known[event.game] = Game(self._client, event)
            self._latest.append(game)
        return game

    def update(self, event: GameEvent) -> None:
        game = self.of(event) if isinstance(event, events.Game) else self.known.get(event.game)
        if game is not None:
            game._update(event)
            if game.state.status == "over":
                self.release(game)
            elif game.seat is not None:
                self.follow(game)
            if isinstance(event, events.Game) and (seat := game.seat) is not None:
                self._note_own(game, seat)

    def unfinished(self) -> list[Game]:
        games = self.followed.values()
        return [game for game in games if game.seat is not None and game.id not in self._ended]

    def follow(self, game: Game) -> None:
        if game.state.status != "over":
            self.followed[game.id] = game

    def release(self, game: Game) -> None:
        self.followed.pop(game.id, None)
        self.timed.discard(game.id)

    def tune(self, shown: str) -> None:
        """TV moves on from a game in which nobody moves, and then sends no more of it."""
        left, self._on_tv = self.known.get(self._on_tv), shown
        if left and left.id != shown and left.id not in self.followed:
            self.fail(left, Refused("stale", "TV has moved on from this game.", left.id))

    def resume(self, unfinished: Collection[str]) -> list[Game]:
        """After a break: drop what may be out of date, and return the games to ask for again."""
        own = (game.id for game in self.followed.values() if game.seat is not None)
        self._ended = set(own).difference(unfinished)
        self.offered.clear()  # The server sends again those that still stand.
        games = list(self.known.values())
        for game in games:
            game.busy = None
        return [game for game in games if game.id in self.followed or _is_awaited(game)]

    def fail(self, game: Game, error: NoughtsError) -> None:
        self.release(game)
        self.offered.pop(game.id, None)
        game._update(error)

    def disown(self, error: NoughtsError) -> None:
        """The player has gone, so nothing more comes of their games."""
        for game in self._own:
            self.fail(game, error)
            self.known.pop(game.id, None)
        self._own.clear()

    def _note_own(self, game: Game, seat: int) -> None:
        self._own.add(game)
        state = game.state
        self._ended.discard(game.id)
        if state.status == "playing" and state.clock:
            self.timed.add(game.id)
        if state.rematch[1 - seat] and not state.next:
            self.offered[game.id] = game
        else:
            self.offered.pop(game.id, None)


def _is_awaited(game: Game) -> bool:
    has_offer = game.seat is not None and any(game.state.rematch) and not game.state.next
    return bool(game._waiters) or has_offer
