"""Whose job runs next, when there are more jobs than workers."""

import asyncio
from collections import Counter, deque


class Turns:
    """Shares `size` places fairly.

    No owner gets the last place while it holds all the others, so one slow engine delays nobody
    else. Among those that wait, the owner holding least goes first, and then each lane in turn.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._share = max(1, size - 1)
        self._held: Counter[str] = Counter()
        self._lanes: dict[tuple[str, str], deque[asyncio.Future[None]]] = {}

    async def take(self, owner: str, lane: str) -> None:
        """Wait for a place. Unless this raises, `give_back` must follow."""
        turn = asyncio.get_running_loop().create_future()
        self._lanes.setdefault((owner, lane), deque()).append(turn)
        self._deal()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back(owner)
            raise

    def give_back(self, owner: str) -> None:
        self._held[owner] -= 1
        self._deal()

    def _deal(self) -> None:
        while self._held.total() < self._size:
            ready = [key for key in self._lanes if self._held[key[0]] < self._share]
            if not ready:
                return
            key = min(ready, key=lambda key: self._held[key[0]])
            waiting = self._lanes.pop(key)
            turn = waiting.popleft()
            if waiting:
                self._lanes[key] = waiting  # now at the back
            if not turn.cancelled():
                self._held[key[0]] += 1
                turn.set_result(None)
