"""Which nodes each player is connected to, and which nodes have watchers of each game."""

import asyncio
from collections.abc import Callable
from typing import Any

from noughts.server.store.batcher import Batcher
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record


class PresenceStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    def arrive(
        self, player: str, with_missed: bool, then: Callable[[list[Record], list[Record]], None]
    ) -> asyncio.Future[Any]:
        """`then` gets the player's games that are unfinished or have an offer, and missed results.

        Each later change to their games comes as mail. Missed results are given only once.
        """

        def arrived(found: list[Any]) -> None:
            then(self._reader.games(found[0]), self._reader.games(found[1]))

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
