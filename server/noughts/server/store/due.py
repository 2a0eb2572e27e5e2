"""The work that falls due with time: games to review, and engines' turns."""

from typing import NamedTuple

from noughts.server.game.model import Game
from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import LEASE_MS
from noughts.server.store.reader import Reader


class Due(NamedTuple):
    reviews: list[Game]
    """Games whose deadline has come, or whose players have come or gone."""
    turns: list[Game]
    """Games in which an engine is to move and no node has taken the turn."""
    soonest: int | None
    """When more is due."""


class DueStore:
    def __init__(
        self, batcher: Batcher, reader: Reader, turn_queues: list[str], node_timeout_ms: int
    ) -> None:
        self._turn_queues = turn_queues
        self._node_timeout = node_timeout_ms
        self._call = batcher.call
        self._reader = reader

    async def tick(self) -> Due:
        """Say that this node is alive, and take what is due for the length of a lease."""
        *found, soonest = await self._call("tick", self._turn_queues, self._node_timeout, LEASE_MS)
        reviews, turns = ([r.game for r in self._reader.games(games)] for games in found)
        return Due(reviews, turns, soonest or None)

    async def online(self, players: list[str]) -> dict[str, bool]:
        """Whether each player is connected to any node, which a review needs to know."""
        return dict(zip(players, await self._call("online", players), strict=True))
