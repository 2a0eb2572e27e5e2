"""Which nodes each player is connected to, and which nodes have watchers of each game."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from noughts.server.store.batcher import Batcher
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record


class Arrival(NamedTuple):
    games: list[Record]
    """Those that are unfinished, or have a challenge or an offer of a rematch."""
    missed: list[Record]
    """Results, which are given only once."""
    tournaments: list[str]


class PresenceStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    def arrive(
        self, player: str, with_missed: bool, then: Callable[[Arrival], None]
    ) -> asyncio.Future[Any]:
        """Each later change to the player's games comes as mail."""

        def arrived(found: list[Any]) -> None:
            games, missed = self._reader.games(found[0]), self._reader.games(found[1])
            then(Arrival(games, missed, [id.decode() for id in found[2]]))

        return self._call("arrive", player, with_missed, then=arrived)

    def set_silent(self, player: str, is_silent: bool) -> None:
        """A silent player counts as absent, though this node still gets their mail."""
        self._call("set_silent", player, is_silent)

    async def present(self, players: list[str]) -> dict[str, bool]:
        """Whether each player has a connection that answers, on any node."""
        return dict(zip(players, await self._call("present", players), strict=True))

    def leave(self, player: str) -> None:
        self._call("leave", player)


class WatcherStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    def add(
        self, game: str, count: int, players: list[str], then: Callable[[Record | None], None]
    ) -> asyncio.Future[Any]:
        """`then` gets the game, or `None` if it is gone. Each later change comes as mail."""

        def added(data: bytes | None) -> None:
            then(self._reader.game(game, data) if data else None)

        return self._call("watch", game, count, players, then=added)

    def remove(self, game: str, count: int, players: list[str]) -> None:
        self._call("watch", game, -count, players)

    def count(self, game: str, then: Callable[[int], None]) -> None:
        """`then` gets the number of the game's watchers on all nodes."""
        self._call("count_watchers", game, then=then)
