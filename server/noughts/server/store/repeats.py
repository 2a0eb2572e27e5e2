"""Keeps a fault that goes on, or keeps coming back, to one line in the log."""

from collections.abc import Hashable
from time import monotonic

_QUIET = 60.0
_KEPT = 100


class Repeats:
    def __init__(self) -> None:
        self._seen: dict[Hashable, float] = {}

    def is_news(self, fault: Hashable) -> bool:
        """Note that `fault` has happened. It is news if it had not for a minute."""
        now, last = monotonic(), self._seen.pop(fault, None)
        self._seen[fault] = now
        if len(self._seen) > _KEPT:
            del self._seen[next(iter(self._seen))]
        return last is None or now - last > _QUIET
