"""Starting a process for a plugin's code, and making sure that it ends."""

import faulthandler
import fcntl
import os
import re
import resource
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import psutil

_SECRET_NAME = re.compile(r"^NOUGHTS_|REDIS|VALKEY", re.IGNORECASE)
_SECRET_VALUE = re.compile(r"\b(redis|valkey)[a-z+]*://", re.IGNORECASE)
_USERS_PATH = "_PYTHONPATH_OF_USER"
_PR_SET_CHILD_SUBREAPER = 36


class Group(subprocess.Popen[bytes]):
    """A process that leads a process group, which dies when this process does. Call `kill` on it.

    The group holds one end of a pipe, and this process the other. Linux is told to send the group
    SIGKILL when the pipe closes, so no code has to run, and `kill -9` is no obstacle.
    """

    def __init__(self, words: Sequence[str], pass_fds: Sequence[int] = (), **options: Any) -> None:
        theirs, ours = os.pipe()
        self._lifeline = [ours, theirs]
        self._children: list[psutil.Process] = []
        try:
            super().__init__(words, pass_fds=[*pass_fds, theirs], **options)
        except BaseException:
            self.let_go()
            raise
        if sys.platform == "linux":
            fcntl.fcntl(theirs, fcntl.F_SETOWN, -self.pid)
            fcntl.fcntl(theirs, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(theirs, fcntl.F_SETFL, os.O_ASYNC)

    def find_children(self) -> None:
        """Let `signal_all` reach those that have left the group, even once the leader has gone."""
        import psutil  # Not at the top, as every worker would pay for it.

        if self.returncode is None:
            with suppress(OSError, psutil.Error):  # Such as with no file descriptor left.
                self._children += psutil.Process(self.pid).children(recursive=True)

    def signal_all(self, number: int) -> None:
        import psutil

        if self.returncode is None:  # After that, the group's number may be another's.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, number)
        for child in self._children:
            with suppress(OSError, psutil.Error):
                child.send_signal(number)

    def let_go(self) -> None:
        """Close the pipe, which ends the group even if its leader has gone."""
        while self._lifeline:
            os.close(self._lifeline.pop(0))


def environment() -> dict[str, str]:
    """The user's environment, without the server's secrets."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not _SECRET_NAME.search(name) and not _SECRET_VALUE.search(value)
    }
    if _USERS_PATH in kept:  # In a worker. Its own path would break any other Python.
        kept["PYTHONPATH"] = kept.pop(_USERS_PATH)
    return kept | {"PYTHONHASHSEED": "0"}  # so that an engine that walks a set is repeatable


def spawn(module: str, *arguments: str, channel: int, output: int) -> Group:
    """Run `module.main(channel, *arguments)`. All that it prints goes to `output`."""
    variables = environment()
    variables[_USERS_PATH] = variables.get("PYTHONPATH", "")
    variables["PYTHONPATH"] = os.pathsep.join(str(Path(p).absolute()) for p in sys.path)
    program = (
        f"import sys, {__name__} as child, {module} as job;"
        f"child.bind_to({os.getpid()}); job.main({channel}, *sys.argv[1:])"
    )
    return Group(
        [sys.executable, "-P", "-u", "-c", program, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        pass_fds=[channel],
        env=variables,
        start_new_session=True,  # Ctrl-C does not reach it.
    )


def kill(process: Group) -> None:
    """End the process and its children. The caller still has to wait for it."""
    process.find_children()
    process.signal_all(signal.SIGKILL)
    process.let_go()


def ending(status: int) -> str:
    """How a process ended, to follow "it"."""
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def bind_to(parent: int) -> None:
    """In the child: end if the parent already has, and print the stack on a crash or alarm."""
    if os.getppid() != parent:
        os._exit(0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    faulthandler.enable()
    faulthandler.register(signal.SIGALRM, chain=True)


def adopt_orphans() -> None:
    """In the child: become the parent of any descendant whose own parent ends."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_in(seconds: float) -> None:
    """In the child: print the stack and die after this long, unless called again. 0 is never."""
    signal.setitimer(signal.ITIMER_REAL, seconds)


def cap_memory(megabytes: int) -> None:
    """In the child: make allocations beyond this fail."""
    # Not RLIMIT_AS: numerical libraries reserve far more address space than they use.
    with suppress(ValueError, OSError):  # a lower cap is in force, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def memory_cap() -> int | None:
    """The megabytes that this process, and each that it starts, may use."""
    limit, _ = resource.getrlimit(resource.RLIMIT_DATA)
    return None if limit == resource.RLIM_INFINITY else limit >> 20
