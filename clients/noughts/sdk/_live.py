"""Something whose latest state the client keeps, and that a program can wait on."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from typing import Generic, TypeVar

from noughts.protocol import NoughtsError

_State = TypeVar("_State")


class Live(ABC, Generic[_State]):
    def __init__(self, state: _State) -> None:
        self._changed = asyncio.Event()
        self._failure: NoughtsError | None = None
        self.state = state
        """The latest event."""

    async def until(self, condition: Callable[[_State], object]) -> _State:
        """Wait for a state that meets `condition`, which may be the present one."""
        while not condition(self.state):
            if self._failure:
                raise self._failure
            await self._changed.wait()
        return self.state

    async def finished(self) -> _State:
        """Wait for the last state."""
        return await self.until(self._is_last)

    async def updates(self) -> AsyncIterator[_State]:
        """The present state and each different one, to the last. A slow reader skips ahead."""
        seen = self.state
        yield seen
        while not self._is_last(seen):
            seen = await self.until(lambda state, seen=seen: state != seen)  # type: ignore[misc]
            yield seen

    @abstractmethod
    def _is_last(self, state: _State) -> bool: ...

    def _update(self, state: _State) -> None:
        self.state, self._failure = state, None
        self._wake()

    def _fail(self, error: NoughtsError) -> None:
        self._failure = error
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()
