"""The work that falls due with time: games to review."""

from typing import NamedTuple

from noughts.server.game.model import Game
from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import LEASE_MS, turn_queue
from noughts.server.store.reader import Reader


class Due(NamedTuple):
    reviews: list[Game]
    """Games whose deadline has come, or whose players have come or gone."""
    soonest: int | None
    """When more is due."""


class DueStore:
    def __init__(self, batcher: Batcher, reader: Reader, node_timeout_ms: int) -> None:
        self._node_timeout = node_timeout_ms
        self._call = batcher.call
        self._reader = reader

    async def tick(self) -> Due:
        """Say that this node is alive, and take what is due for the length of a lease."""
        found, soonest = await self._call("tick", self._node_timeout, LEASE_MS)
        return Due([record.game for record in self._reader.games(found)], soonest or None)

    async def last_served(self, engine: str, variant: str) -> int:
        """When a node that has the engine last saw a turn in its queue; 0 if none ever did."""
        return int(await self._call("last_served", turn_queue(engine, variant)))
