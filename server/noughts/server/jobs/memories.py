"""Keeping this node's hold on the games that its workers remember, and freeing those that end."""

import asyncio
from contextlib import suppress

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.game.change import GameEnded
from noughts.server.live.thinking import Thinking
from noughts.server.store.memories import MemoryStore

_RENEW_EVERY = 0.5


class Memories:
    def __init__(self, store: MemoryStore, thinking: Thinking, bus: Bus) -> None:
        self._store = store
        self._workers = thinking.workers
        self.holder = store.holder
        bus.subscribe(GameEnded, lambda event: self._workers.forget(event.game.id))

    async def run(self) -> None:
        """A game may also end, or be taken over, on another node."""
        try:
            while True:
                await asyncio.sleep(_RENEW_EVERY)
                with suppress(Refused):
                    await self._renew()
        finally:  # The server is stopping, and the others need not wait for it.
            if held := self._workers.remembered():
                self._store.release(held)

    async def _renew(self) -> None:
        if held := self._workers.remembered():
            for each, is_kept in zip(held, await self._store.renew(held), strict=True):
                if not is_kept:
                    self._workers.forget(*each)

    def holds(self, game: str, engine: str) -> bool:
        return (game, engine) in self._workers.remembered()

    def note_answer(self, game: str, engine: str) -> None:
        """Call it before the move is stored, so that the next turn finds its holder."""
        if self.holds(game, engine):
            self._store.take(game, engine)

    def occupied(self, engine: str) -> list[str]:
        """The games whose memory is in a worker that is thinking about another."""
        return self._workers.occupied(engine)
