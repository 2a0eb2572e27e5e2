"""A Redis of the server's own, for when none is given: a child process on a unix socket."""

import asyncio
import contextlib
import ctypes
import hashlib
import logging
import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from noughts.server.errors import StartError
from noughts.server.process.locks import take_lock
from noughts.server.process.redis_program import find_redis
from noughts.server.settings import Settings
from noughts.server.store.address import FAILURES, Address, ask

log = logging.getLogger("noughts.store")

_POLL = 0.02
_ORPHAN_WAIT = 30
_PR_SET_PDEATHSIG = 1


@contextlib.asynccontextmanager
async def private_redis(
    settings: Settings, on_fetch: Callable[[Path], None] | None = None
) -> AsyncIterator[str]:
    """Run Redis on the data folder, starting it again if it dies, and yield its URL."""
    folder = settings.data_dir.expanduser().resolve()
    with _claim(folder):
        redis = _Child(await find_redis(settings.fetch_redis, on_fetch), folder)
        keeper = None
        try:
            await redis.start()
            keeper = asyncio.create_task(redis.keep())
            yield redis.url
        finally:
            if keeper:
                keeper.cancel()
            await redis.stop()


def _claim(folder: Path) -> BinaryIO:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = take_lock(folder / "server.lock")
    except OSError as error:
        raise StartError(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Choose another with --data-dir."
        ) from None
    if lock is None:
        raise StartError(
            f"Another server is using the data folder {folder}. "
            "Stop it, or choose another with --data-dir."
        )
    return lock


class _Child:
    def __init__(self, program: str, folder: Path) -> None:
        self._program = program
        self._folder = folder
        self._socket = socket_path(folder)
        self._process: subprocess.Popen[bytes] | None = None
        self.url = f"unix://{quote(str(self._socket))}"

    async def start(self) -> None:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "repl-diskless-sync-delay": "0",  # So that a backup starts at once.
        }
        arguments = [part for name, value in options.items() for part in (f"--{name}", value)]
        journal = self._folder / "redis.log"
        with await self._outlast_orphan() as lock, journal.open("wb") as output:
            self._process = subprocess.Popen(
                [self._program, *arguments],
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],
                # Ctrl-C must not reach Redis before the server has finished its writes.
                start_new_session=True,
                preexec_fn=_die_with_parent(),
            )
        while not await self._answers("PING"):
            if self._process.poll() is not None:
                last = journal.read_text(errors="replace").strip().rpartition("\n")[2]
                raise StartError(f"Redis did not start. The end of {journal} says: {last}")
            await asyncio.sleep(_POLL)

    async def keep(self) -> None:
        while True:
            await asyncio.sleep(0.25)
            if self._process and self._process.poll() is not None:
                log.warning("The private Redis stopped; starting it again")
                try:
                    await self.start()
                except (StartError, OSError) as error:
                    log.error("%s", error)
                    await asyncio.sleep(5)

    async def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                await asyncio.to_thread(self._process.wait, 2)
            except subprocess.TimeoutExpired:
                self._process.kill()  # Safe: every write was synced before it was confirmed.
                self._process.wait()

    async def _outlast_orphan(self) -> BinaryIO:
        """Take the lock that Redis inherits, stopping one that a killed server left behind."""
        for _ in range(int(_ORPHAN_WAIT / _POLL)):
            if lock := take_lock(self._folder / "redis.lock"):
                return lock
            await self._answers("SHUTDOWN")
            await asyncio.sleep(_POLL)
        raise StartError(f"An earlier Redis still holds {self._folder}. Stop it and try again.")

    async def _answers(self, command: str) -> bool:
        try:
            connection = await Address(self.url, timeout=2).connect("ready")
            try:
                await ask(connection, command)
            finally:
                await connection.disconnect(nowait=True)
        except FAILURES:
            return False
        return True


def socket_path(folder: Path) -> Path:
    """In the data folder, unless that makes it longer than a socket's path may be."""
    if len(os.fsencode(folder)) < 85:
        return folder / "redis.sock"
    home = Path(f"/tmp/noughts-{os.getuid()}")
    home.mkdir(mode=0o700, exist_ok=True)
    if home.lstat().st_uid != os.getuid():
        raise StartError(f"{home} belongs to another user. Choose a shorter --data-dir.")
    return home / f"{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}.sock"


def _die_with_parent() -> Callable[[], object] | None:
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))
