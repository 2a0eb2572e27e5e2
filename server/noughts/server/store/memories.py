"""Which server process holds an engine's memory of a game, and so gets its turns there."""

import secrets
from collections.abc import Sequence

from noughts.server.store.batcher import Batcher

_LEASE_MS = 5000
"""Longer than a turn's claim, so that a brief stall costs no game its memory."""


class MemoryStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call
        self.holder = secrets.token_hex(8)
        """Names this process. Its node id would not do, as that changes when it rejoins."""

    def take(self, game: str, engine: str) -> None:
        self._call("take_memory", game, engine, self.holder, _LEASE_MS)

    async def renew(self, held: Sequence[tuple[str, str]]) -> list[bool]:
        """For each game and engine, whether the game goes on and no other process has taken it."""
        return list(await self._call("renew_memories", held, self.holder, _LEASE_MS))

    def release(self, held: Sequence[tuple[str, str]]) -> None:
        self._call("renew_memories", held, self.holder, 1)
