"""Whose job runs next, when there are more jobs than workers."""

import asyncio
import heapq
from collections import Counter
from itertools import count

_Waiter = tuple[float, int, asyncio.Future[None]]


class Turns:
    """Shares `size` places fairly.

    No owner gets the last place while it holds all the others, so one slow engine delays nobody
    else. Among those that wait, the owner holding least goes first, then the lowest rank, and then
    each owner in turn.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self.share = max(1, size - 1)
        """The most places that one owner may hold."""
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, list[_Waiter]] = {}
        self._arrivals = count()

    async def take(self, owner: str, rank: float = 0) -> None:
        """Wait for a place. Unless this raises, `give_back` must follow."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting.setdefault(owner, []), (rank, next(self._arrivals), turn))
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

    def has_room(self, owner: str) -> bool:
        return self._held.total() < self._size and self._held[owner] < self.share

    def waiting(self, owner: str) -> int:
        return sum(not turn.cancelled() for _, _, turn in self._waiting.get(owner, ()))

    def _deal(self) -> None:
        while ready := list(filter(self.has_room, self._waiting)):
            owner = min(ready, key=lambda owner: (self._held[owner], self._waiting[owner][0][0]))
            waiting = self._waiting.pop(owner)
            _, _, turn = heapq.heappop(waiting)
            if waiting:
                self._waiting[owner] = waiting  # now at the back
            if not turn.cancelled():
                self._held[owner] += 1
                turn.set_result(None)
