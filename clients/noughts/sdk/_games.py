"""A client's games: unfinished ones are kept, finished ones only while the program holds them."""

from collections import deque
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from noughts.protocol import NoughtsError, events
from noughts.sdk._game import Game

if TYPE_CHECKING:
    from noughts.sdk._client import Client


class Games:
    def __init__(self, client: "Client") -> None:
        self._client = client
        self.known: WeakValueDictionary[str, Game] = WeakValueDictionary()
        self.followed: dict[str, Game] = {}
        """Unfinished games that the client plays or has asked to watch."""
        self._latest: deque[Game] = deque(maxlen=8)
        """Held because a game's event comes just before the reply that asks for it."""

    def of(self, event: events.Game) -> Game:
        if (game := self.known.get(event.game)) is None:
            game = self.known[event.game] = Game(self._client, event)
            self._latest.append(game)
        return game

    def update(self, event: events.Game | events.Watchers | events.Value) -> None:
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

    def to_resume(self) -> list[Game]:
        """The games in which something may have been missed that somebody cares about."""
        return [game for game in self.known.values() if game.id in self.followed or game._waiters]

    def fail(self, game: Game, error: NoughtsError) -> None:
        self.release(game)
        game._update(error)
