"""The context that an engine gets in a worker."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, Protocol

from noughts.rules import Context

GRACE = 0.5
"""How long after its time an engine is killed."""
WITHDRAW = signal.SIGURG
"""Sets the time left to zero. A process that has no handler for it yet ignores it."""


class Allow(Protocol):
    """Tells the pool how long the worker may now stay silent, or `None` while off the clock."""

    def __call__(self, seconds: float | None, **more: object) -> None: ...


class TimedContext(Context):
    """A context that keeps the pool's deadline in step with its clock."""

    __slots__ = ("_allow", "_deadline", "_limit")

    def __init__(self, job: dict[str, Any], allow: Allow, **more: object) -> None:
        super().__init__(Random(job.get("seed", 0)), job["seconds"], history=job["history"])
        self._allow = allow
        self._limit: float = job["limit"]
        """The time after which the move has failed. It may be more than `seconds`."""
        self._deadline = self._limit + GRACE
        signal.signal(WITHDRAW, lambda *_: setattr(self, "seconds", 0.0))
        allow(self._deadline, **more)

    def _used(self) -> float:
        return time.monotonic() - self._started

    def _extend(self, seconds: float) -> None:
        """Put off the pool's deadline, for an engine that keeps an earlier one itself."""
        self._deadline = seconds
        self._allow(seconds)

    @contextmanager
    def _off_clock(self) -> Iterator[None]:
        with super()._off_clock():
            self._allow(None)
            yield
        self._allow(max(GRACE, self._deadline - self._used()))
