"""Starting a process for a plugin's code, and making sure that it ends."""

import faulthandler
import os
import re
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_SECRET_NAME = re.compile(r"^NOUGHTS_|REDIS|VALKEY", re.IGNORECASE)
_SECRET_VALUE = re.compile(r"\b(redis|valkey)[a-z+]*://", re.IGNORECASE)
_PR_SET_PDEATHSIG = 1


def spawn(module: str, *arguments: str, channel: int, output: int) -> subprocess.Popen[bytes]:
    """Run `module.main(channel, *arguments)`. All that it prints goes to `output`."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not _SECRET_NAME.search(name) and not _SECRET_VALUE.search(value)
    }
    environment["PYTHONPATH"] = os.pathsep.join(str(Path(p).absolute()) for p in sys.path)
    environment["PYTHONHASHSEED"] = "0"  # so that an engine that walks a set is repeatable
    program = (
        f"import sys, {__name__} as child, {module} as job;"
        f"child.bind_to({os.getpid()}); job.main({channel}, *sys.argv[1:])"
    )
    return subprocess.Popen(
        [sys.executable, "-P", "-u", "-c", program, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        pass_fds=[channel],
        env=environment,
        # Its own group: Ctrl-C does not reach it, and `kill` reaches what it has started.
        start_new_session=True,
    )


def kill(process: subprocess.Popen[bytes]) -> None:
    """End the process and its children. The caller still has to wait for it."""
    if process.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def ending(status: int) -> str:
    """How a process ended, to follow "it"."""
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def bind_to(parent: int) -> None:
    """In the child: die with the parent. The kernel does it, so a loop in C is no obstacle."""
    if sys.platform == "linux":
        with suppress(ImportError):  # without ctypes the alarm still ends it
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    faulthandler.enable()
    faulthandler.register(signal.SIGALRM, chain=True)


def die_in(seconds: float) -> None:
    """In the child: print the stack and die after this long, unless called again. 0 is never."""
    signal.setitimer(signal.ITIMER_REAL, seconds)


def cap_memory(megabytes: int) -> None:
    """In the child: make allocations beyond this fail."""
    # Not RLIMIT_AS: numerical libraries reserve far more address space than they use.
    with suppress(ValueError, OSError):  # a lower cap is in force, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
