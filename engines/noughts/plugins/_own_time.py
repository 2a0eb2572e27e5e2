"""The time that a worker has had for itself, which on a healthy machine is the time that passed."""

import sys
from contextlib import suppress
from time import monotonic

import psutil

TICK = 0.1
"""How often `update` should be called."""


class OwnTime:
    """Counts from now the time that a process computes, or sleeps of its own accord.

    Time in which it is stopped or waits for a core or the disk is left out. So is sleep while
    this process could not look, since the worker may then have been waiting for it.
    """

    def __init__(self, pid: int) -> None:
        self.used = 0.0
        self.watched = 0.0
        """All the time in which this process could look, whatever the worker did in it."""
        self.has_ended = False
        self._pid = pid
        self._looked = monotonic()
        self._cpu: float | None = None

    def update(self) -> None:
        now = monotonic()
        passed, self._looked = now - self._looked, now
        watched = min(passed, 2 * TICK)
        self.watched += watched
        with suppress(OSError, psutil.Error):  # Such as with no file descriptor left.
            self.used += self._share_of(passed, watched)

    def _share_of(self, passed: float, watched: float) -> float:
        process = psutil.Process(self._pid)
        self.has_ended = process.status() == psutil.STATUS_ZOMBIE
        if sys.platform != "linux":  # Only Linux tells a sleeping thread from a waiting one.
            return watched
        times = process.cpu_times()
        before, self._cpu = self._cpu, times.user + times.system
        if before is None or all(_sleeps(thread.id) for thread in process.threads()):
            return watched
        return min(passed, self._cpu - before)


def _sleeps(thread: int) -> bool:
    try:
        return psutil.Process(thread).status() == psutil.STATUS_SLEEPING
    except psutil.NoSuchProcess:
        return True
