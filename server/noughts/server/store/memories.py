"""Which server process holds an engine's memory of a game, and so gets its turns there."""

import secrets
from collections.abc import Sequence

from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import LEASE_MS


class MemoryStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call
        self.holder = secrets.token_hex(8)
        """Names this process. Its node id would not do, as that changes when it rejoins."""

    def take(self, game: str, engine: str) -> None:
        self._call("take_memory", game, engine, self.holder, LEASE_MS)

    async def renew(self, held: Sequence[tuple[str, str]]) -> list[bool]:
        """For each game and engine, whether the game goes on and no other process has taken it."""
        return list(await self._call("renew_memories", held, self.holder, LEASE_MS))
