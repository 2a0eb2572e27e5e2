"""A program's process and all that it starts: pausing them, measuring them and ending them."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress

import psutil

from noughts.plugins import _child

_MARK = "_ENGINE_PROCESS"
"""Inherited by children, so that one which has left its group and lost its parent is known."""

_leaders: set[int] = set()


class Tree:
    """Raises `OSError` if the program cannot be started. `stdio` is its three descriptors."""

    def __init__(
        self, words: Sequence[str], folder: str, variables: dict[str, str], stdio: Sequence[int]
    ) -> None:
        self._mark = os.urandom(8).hex()
        self.leader = _child.Group(
            words,
            cwd=folder,
            env=variables | {_MARK: self._mark},
            stdin=stdio[0],
            stdout=stdio[1],
            stderr=stdio[2],
            process_group=0,
        )
        _leaders.add(self.leader.pid)
        self.children: list[psutil.Process] = []
        """All but the leader, as of the last `look`."""
        self._guards: dict[psutil.Process, subprocess.Popen[bytes]] = {}
        """For each child that has left the group, a shell that kills it if this process dies."""

    def look(self) -> None:
        """Find the children anew. It takes a few milliseconds."""
        with suppress(OSError):  # Such as with no file descriptor left.
            self._find_children()
            self._dismiss(self._guards.keys() - self.children)
            for child in self.children:
                with suppress(ProcessLookupError):
                    if child not in self._guards and os.getpgid(child.pid) == child.pid:
                        self._guards[child] = _guard(child.pid)

    def megabytes(self) -> int:
        """The memory that is in use, counting once what forked children share."""
        total = 0
        for pid in (self.leader.pid, *(child.pid for child in self.children)):
            with suppress(OSError, psutil.Error):
                info = psutil.Process(pid).memory_full_info()
                total += getattr(info, "pss", info.uss)
        return total >> 20

    def pause(self) -> None:
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def end(self) -> None:
        self.pause()  # So that none is born after the search.
        with suppress(OSError):
            self._find_children()
        self._dismiss(set(self._guards))
        self._signal(signal.SIGKILL)
        self.leader.let_go()
        self.leader.wait()
        _leaders.discard(self.leader.pid)
        # Parents come first, so each is by now an orphan, which a worker adopts.
        for child in self.children:
            with suppress(ChildProcessError):
                os.waitpid(child.pid, 0)

    def _dismiss(self, children: set[psutil.Process]) -> None:
        for guard in map(self._guards.pop, children):
            guard.kill()
            guard.communicate()

    def _signal(self, number: int) -> None:
        self.leader.signal_all(number)
        for child in self.children:
            with suppress(OSError, psutil.Error):
                child.send_signal(number)

    def _find_children(self) -> None:
        leader, known = self.leader.pid, set(self.children)
        found: dict[int, psutil.Process] = {}
        for process in psutil.Process().children(recursive=True):
            with suppress(ProcessLookupError, psutil.Error):
                group = os.getpgid(process.pid)
                if process.pid != leader and (
                    group == leader
                    or process in known
                    or (group not in _leaders and self._has_strayed(process, {leader, *found}))
                ):
                    found[process.pid] = process
        # Outside a worker, an orphan is no longer a descendant of this process.
        orphans = [child for child in self.children if child.pid not in found]
        self.children = [*found.values(), *filter(psutil.Process.is_running, orphans)]

    def _has_strayed(self, process: psutil.Process, parents: set[int]) -> bool:
        return process.ppid() in parents or process.environ().get(_MARK) == self._mark


def _guard(group: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read _; kill -s KILL -- -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
