"""The server that `noughts play` starts when there is none, and that further ones share.

File locks decide everything, because the system releases them however their holder dies:

- `players.lock` is shared by each `play`. The server stops once it can take it (`_tethered.py`).
- `running.lock` is held by the server for as long as it lives.
- `start.lock` is held for the moment that it takes to look at `running.lock` and act on it.

The server reports its progress and its address in a file (`_server_state.py`).
"""

import asyncio
import fcntl
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

from noughts.cli._drawing import console
from noughts.cli._mistake import Mistake
from noughts.cli._server_state import (
    Failed,
    FetchingRedis,
    Ready,
    Starting,
    read_state,
    write_state,
)
from noughts.terminal import Venue, plain

_POLL = 0.03
_CHECK_EVERY = 1
_STOP_TIME = 5
_FETCHING = "No Redis is installed. Fetching it from conda-forge, once, into {}"
_OWN_SETTINGS = {"NOUGHTS_HOST": "127.0.0.1", "NOUGHTS_REDIS": "", "NOUGHTS_WORKERS": "1"}


@asynccontextmanager
async def private_server(folder: Path) -> AsyncIterator[Venue]:
    """Start the server on `folder`, or join the one that runs there."""
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        players = (folder / "players.lock").open("ab")
    except OSError as error:
        raise Mistake(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set NOUGHTS_DATA_DIR to another."
        ) from None
    server = _Server(folder)
    with players:
        while not _take(players, fcntl.LOCK_SH):  # An earlier server is still stopping.
            await asyncio.sleep(_POLL)
        server.ensure(port=0)
        url = await server.ready()
        keeper = asyncio.create_task(server.keep(urlsplit(url).port or 0))
        try:
            # The port changes from run to run, so the identity is not saved under the address.
            yield Venue.at(url)._replace(key="private")
        finally:
            keeper.cancel()
            await server.outlast(players)


class _Server:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._log = folder / "server.log"
        self._child: subprocess.Popen[bytes] | None = None

    def ensure(self, port: int) -> None:
        """Start it unless it is running."""
        with self._vacancy() as running:
            if running is None:
                return
            program = [sys.executable, "-P", "-m", "noughts.cli._tethered"]
            write_state(self._folder, Starting())  # In place of the last server's state.
            with self._log.open("wb") as log:
                self._child = subprocess.Popen(
                    [*program, str(self._folder), str(port)],
                    env=os.environ | _OWN_SETTINGS,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    pass_fds=[running.fileno()],
                    # Closing this terminal must not stop it for a player in another.
                    start_new_session=True,
                )

    async def ready(self) -> str:
        """Wait for its address, and meanwhile show what it is doing."""
        errors, fetching = console(stderr=True), False
        with errors.status("Starting a private server") as status:
            while True:
                # In this order, so that the state of a server that has ended is its last.
                running, state = self._is_running(), read_state(self._folder)
                if not running:
                    unexplained = f"It ended without saying why. Its log is {self._log}."
                    reason = state.reason if isinstance(state, Failed) else unexplained
                    raise Mistake(f"The private server did not start. {plain(reason)}")
                match state:
                    case Ready(url):
                        return url
                    case FetchingRedis(into) if not fetching:
                        fetching = True
                        errors.print(plain(_FETCHING.format(into)))
                        status.update("Fetching Redis")
                    case None:
                        raise Mistake(
                            "Another version of Noughts is running the private server. "
                            "Close its `noughts play`, and try again."
                        )
                await asyncio.sleep(_POLL)

    async def keep(self, port: int) -> None:
        """If it dies, start it again where the clients are trying to reconnect."""
        while True:
            await asyncio.sleep(_CHECK_EVERY)
            with suppress(OSError):
                self.ensure(port)

    async def outlast(self, players: BinaryIO) -> None:
        """Let go of it, and unless somebody else is playing, see it stop."""
        with suppress(TimeoutError, OSError):
            async with asyncio.timeout(_STOP_TIME):
                while self._is_running():
                    if not _take(players, fcntl.LOCK_EX) and _take(players, fcntl.LOCK_SH):
                        return
                    fcntl.flock(players, fcntl.LOCK_UN)
                    await asyncio.sleep(_POLL)

    def _is_running(self) -> bool:
        with self._vacancy() as running:
            return running is None

    @contextmanager
    def _vacancy(self) -> Iterator[BinaryIO | None]:
        """Yields `running.lock`, taken, or `None` if a server has it."""
        if self._child:
            self._child.poll()  # so that a dead one is no zombie
        with (
            (self._folder / "start.lock").open("ab") as start,
            (self._folder / "running.lock").open("ab") as running,
        ):
            fcntl.flock(start, fcntl.LOCK_EX)
            yield running if _take(running, fcntl.LOCK_EX) else None


def _take(file: BinaryIO, kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
