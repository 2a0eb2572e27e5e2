"""The limit on open files, of which every connection takes one."""

import asyncio
import logging
import os
import resource
from bisect import bisect_left
from contextlib import ExitStack

from noughts.server.store.repeats import Repeats

log = logging.getLogger("noughts")

_WANTED = 2**20
_SPARE = 4
_LOOK_EVERY = 0.5


def raise_file_limit() -> None:
    """Raise it as far as the kernel allows, found by trying.

    The hard limit does not tell: on macOS it is unlimited, yet the kernel refuses any number
    above kern.maxfilesperproc.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)

    def is_refused(limit: int) -> bool:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
        except (ValueError, OSError):
            return True
        return False

    if soft != resource.RLIM_INFINITY:
        # The last that the search finds accepted is the highest, and so it stays in force.
        bisect_left(range(soft, _WANTED + 1), True, key=is_refused)


async def watch_file_limit() -> None:
    """Say when no files are left, because the event loop then drops new connections in silence."""
    repeats = Repeats()
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        try:
            with ExitStack() as spare:
                for _ in range(_SPARE):
                    spare.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        except OSError as error:
            if repeats.is_news(error.errno):
                log.warning(
                    "No file descriptors are left (%s; this process may have %d), so new "
                    "connections are dropped. Raise `ulimit -Hn`, or LimitNOFILE under systemd",
                    error.strerror,
                    resource.getrlimit(resource.RLIMIT_NOFILE)[0],
                )
