"""The nodes of the realm."""

from noughts.server.store.batcher import Batcher


class NodeStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def count(self) -> int:
        return int(await self._call("count_nodes"))
