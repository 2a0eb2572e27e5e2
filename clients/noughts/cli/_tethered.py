"""Runs a `noughts` command until nobody else holds a lock: `python -m ... LOCK serve ...`."""

import fcntl
import os
import signal
import sys
import threading
import time

from noughts.cli import main

_STOP_TIME = 10


def _stop_when_alone(lock: str) -> None:
    # Never closed: a newcomer waits for this process to end, and then starts another.
    fcntl.flock(os.open(lock, os.O_RDWR), fcntl.LOCK_EX)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_STOP_TIME)  # It may be stuck in a download.
    os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_stop_when_alone, args=[sys.argv.pop(1)], daemon=True).start()
    main()
