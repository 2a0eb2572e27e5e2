"""The time that an engine has had for itself: on a healthy machine, the time that passed."""

import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import psutil

TICK = 0.1
"""How often `update` should be called."""

_IDLE = (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD)


class OwnTime:
    """Counts from now the time that a process and its children compute, or all choose to sleep.

    Time in which they are stopped or wait for a core or the disk is left out. So is sleep while
    this process could not look, since they may then have been waiting for it.
    """

    def __init__(
        self, pid: int, children: Callable[[], list[psutil.Process]] | None = None
    ) -> None:
        self.used = 0.0
        self.watched = 0.0
        """All the time in which this process could look, whatever the others did in it."""
        self.has_ended = False
        self.is_asleep = False
        """Whether at the last look none of them had anything to do."""
        self._pid = pid
        self._find_children = children or (lambda: psutil.Process(pid).children(recursive=True))
        self._children: list[psutil.Process] = []
        self._looked = monotonic()
        self._cpu: dict[int, float] = {}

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
        if waits := _sleeps(process):  # Finding children is slow, and a busy process has no need.
            self._children = self._find_children()
        self.is_asleep = waits and all(map(_sleeps, self._children))
        is_first, computed = not self._cpu, self._computed([process, *self._children])
        return watched if is_first or self.is_asleep else min(passed, computed)

    def _computed(self, processes: list[psutil.Process]) -> float:
        """Their CPU time since the last look, with that of children which came and went."""
        total = 0.0
        for process in processes:
            with suppress(psutil.Error):
                cpu = sum(process.cpu_times()[:4])
                total += max(0.0, cpu - self._cpu.get(process.pid, 0.0))
                self._cpu[process.pid] = cpu
        return total


def _sleeps(process: psutil.Process) -> bool:
    try:
        return all(psutil.Process(thread.id).status() in _IDLE for thread in process.threads())
    except (psutil.ZombieProcess, psutil.AccessDenied):
        return True
    except psutil.NoSuchProcess:  # A thread has just ended, so the process is at work or gone.
        return False
