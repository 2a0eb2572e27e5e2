"""This node's reading of realm time: Redis's clock in milliseconds, less every outage."""

from time import monotonic

_FRESH = 1.5


class RealmClock:
    def __init__(self) -> None:
        self._offset = 0.0
        self._fresh_until = 0.0

    def set(self, realm_ms: int, asked_at: float) -> None:
        self._offset = realm_ms - monotonic() * 1000
        self._fresh_until = asked_at + _FRESH

    def now(self) -> int:
        return int(monotonic() * 1000 + self._offset)

    def is_fresh(self) -> bool:
        """False if an outage may have stopped realm time since it was last read."""
        return monotonic() < self._fresh_until

    def seconds_until(self, realm_ms: int) -> float:
        return max(0.0, (realm_ms - self.now()) / 1000)

    def left_of(self, seconds: float, since: int) -> float:
        """What remains of a wait of so many seconds that began at the realm time `since`."""
        return min(seconds, self.seconds_until(since + int(seconds * 1000)))
