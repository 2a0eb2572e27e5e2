"""A Redis of the server's own, for when none is given: a child process on a unix socket."""

import asyncio
import contextlib
import ctypes
import hashlib
import logging
import os
import re
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

from noughts.server.errors import StartError
from noughts.server.process.data_folder import claim, find_snapshot, require_room
from noughts.server.process.locks import take_lock
from noughts.server.process.redis_program import fetch, find_redis, installed
from noughts.server.settings import Settings
from noughts.server.store.address import FAILURES, Address, ask
from noughts.server.store.repeats import Repeats

log = logging.getLogger("noughts.store")

_POLL = 0.02
_ORPHAN_WAIT = 30
_RESTART_PAUSE = 1.0
_PR_SET_PDEATHSIG = 1
_UNREADABLE = re.compile(
    r"Can't handle RDB format|Wrong signature|Bad file format.*(base\.rdb|appendonly\.aof[: ])"
)
_REWRITING = re.compile(rb"aof_rewrite_(in_progress|scheduled):1")


@contextlib.asynccontextmanager
async def private_redis(
    settings: Settings, on_fetch: Callable[[Path], None] | None = None
) -> AsyncIterator[str]:
    """Run Redis on the data folder, starting it again if it dies, and yield its URL."""
    folder = settings.data_dir.expanduser().resolve()
    with claim(folder):
        redis, keeper = _Child(folder), None
        try:
            await redis.open(settings.fetch_redis, on_fetch)
            keeper = asyncio.create_task(redis.keep())
            yield redis.url
        finally:
            if keeper:
                keeper.cancel()
            await redis.stop()


class _UnreadableError(StartError):
    """The program does not know the format of the folder's data."""


class _Child:
    def __init__(self, folder: Path) -> None:
        self._program = ""
        self._repeats = Repeats()
        self._folder = folder
        self._socket = socket_path(folder)
        self._process: subprocess.Popen[bytes] | None = None
        self.url = f"unix://{quote(str(self._socket))}"

    async def open(self, may_fetch: bool, on_fetch: Callable[[Path], None] | None) -> None:
        """Start a program that can read the folder, and leave that in a form that all can read."""
        snapshot = find_snapshot(self._folder)
        if snapshot is None:
            await self._start(await find_redis(may_fetch, on_fetch))
            return
        for program in installed():
            with contextlib.suppress(_UnreadableError):
                await self._start(program)
                break
        else:
            lack = f"The data in {self._folder} needs {snapshot} or later"
            cure = f"Put that {snapshot.package} on PATH for one start. After that, any will do."
            try:
                await self._start(await fetch(snapshot.package, lack, cure, may_fetch, on_fetch))
            except _UnreadableError as error:
                raise StartError(f"{lack}. {cure} {error}") from None
        log.info("Rewriting the data of %s in a form that any Redis or Valkey can read", snapshot)
        await self._ask("BGREWRITEAOF")
        while _REWRITING.search(await self._ask("INFO", "persistence") or b""):
            await asyncio.sleep(_POLL)

    async def _start(self, program: str) -> None:
        self._program = program
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            "aof-use-rdb-preamble": "no",  # Only its writer is sure to read a snapshot.
            "save": "",
            "repl-diskless-sync-delay": "0",  # So that a backup starts at once.
        }
        arguments = [part for name, value in options.items() for part in (f"--{name}", value)]
        journal = self._folder / "redis.log"
        require_room(self._folder)
        with await self._outlast_orphan() as lock, journal.open("wb") as output:
            self._process = subprocess.Popen(
                [program, *arguments],
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],
                # Ctrl-C must not reach Redis before the server has finished its writes.
                start_new_session=True,
                preexec_fn=_die_with_parent(),
            )
        while not await self._ask("PING"):
            if self._process.poll() is not None:
                said = journal.read_text(errors="replace").strip()
                kind = _UnreadableError if _UNREADABLE.search(said) else StartError
                last = said.rpartition("\n")[2]
                raise kind(f"Redis did not start. The end of {journal} says: {last}")
            await asyncio.sleep(_POLL)

    async def keep(self) -> None:
        while True:
            while self._process and self._process.poll() is None:
                await asyncio.sleep(0.25)
            if self._repeats.is_news("stopped"):
                log.warning("The private Redis stopped; starting it again")
            await self._restart()

    async def _restart(self) -> None:
        while True:
            try:
                await self._start(self._program)
                return
            except (StartError, OSError) as error:
                # Redis's own words begin with its process id and the time.
                if self._repeats.is_news(re.sub(r"\d", "", str(error))):
                    log.error("%s", error)
            await asyncio.sleep(_RESTART_PAUSE)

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
            await self._ask("SHUTDOWN")
            await asyncio.sleep(_POLL)
        raise StartError(f"An earlier Redis still holds {self._folder}. Stop it and try again.")

    async def _ask(self, *command: str) -> Any:
        """Redis's reply, or `None` if it gives none or refuses."""
        try:
            async with Address(self.url, timeout=2).connected("ready") as connection:
                return await ask(connection, *command)
        except FAILURES:
            return None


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
