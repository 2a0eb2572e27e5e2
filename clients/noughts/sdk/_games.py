"""A client's games: unfinished ones are kept, finished ones only while the program holds them."""

from collections import deque
from weakref import WeakValueDictionary

from noughts.protocol import NoughtsError, Refused, events
from noughts.sdk._game import Game, GameEvent, Owner


class Games:
    def __init__(self, client: Owner) -> None:
        self._client = client
        self.known: WeakValueDictionary[str, Game] = WeakValueDictionary()
        self.followed: dict[str, Game] = {}
        """Unfinished games that the client plays or has asked to watch."""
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

    def follow(self, game: Game) -> None:
        if game.state.status != "over":
            self.followed[game.id] = game

    def release(self, game: Game) -> None:
        self.followed.pop(game.id, None)

    def tune(self, shown: str) -> None:
        """TV moves on from a game in which nobody moves, and then sends no more of it."""
        left, self._on_tv = self.known.get(self._on_tv), shown
        if left and left.id != shown and left.id not in self.followed:
            self.fail(left, Refused("stale", "TV has moved on from this game.", left.id))

    def to_resume(self) -> list[Game]:
        """The games in which something may have been missed that somebody cares about."""
        return [game for game in self.known.values() if game.id in self.followed or game._waiters]

    def fail(self, game: Game, error: NoughtsError) -> None:
        self.release(game)
        game._update(error)
