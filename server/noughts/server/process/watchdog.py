"""Interrupts a variant's hook that does not return, which would otherwise freeze the server."""

import signal
from types import FrameType

from noughts.server.game.hooks import TookTooLong

_TICK = 0.1


class Watchdog:
    """A context manager that raises `TookTooLong` inside a block that outlasts `seconds`.

    It counts a timer's ticks and does not read a clock. A process that was stopped or starved gets
    one tick for all that time, so its hook is not blamed.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._ticks: int | None = None
        signal.signal(signal.SIGALRM, self._tick)

    def __enter__(self) -> None:
        self._ticks = 0
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)

    def __exit__(self, *error: object) -> None:
        self._ticks = None
        signal.setitimer(signal.ITIMER_REAL, 0)

    def _tick(self, number: int, frame: FrameType | None) -> None:
        if self._ticks is None or (frame and frame.f_code is Watchdog.__exit__.__code__):
            return
        self._ticks += 1
        if self._ticks * _TICK >= self._seconds:
            raise TookTooLong(f"it was still running after {self._seconds:g} s")
