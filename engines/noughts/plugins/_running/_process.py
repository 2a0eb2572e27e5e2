"""The outside of a worker process."""

import asyncio
import json
import os
import signal
import socket
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Any, Literal

from noughts.plugins import _child
from noughts.plugins._loading._source import Source
from noughts.plugins._own_time import TICK, OwnTime
from noughts.plugins._running import _worker
from noughts.plugins._timed_context import WITHDRAW

_KEPT_OUTPUT = 4000
_WINDING_DOWN = 0.5
"""How long a job may go on once it has been withdrawn."""
_STACK_TIME = 2.0
"""How long a worker that has overrun gets to print its stack."""

Blame = Literal["job", "variant", "machine", "resume"]


class WorkerFailed(Exception):
    """The job failed. Unless the worker `is_unharmed`, it must not be used again."""

    def __init__(
        self, what: str, blame: Blame = "job", traceback: str = "", is_unharmed: bool = False
    ) -> None:
        super().__init__(what)
        self.is_unharmed = is_unharmed
        self.blame = blame
        self.traceback = traceback


class Worker:
    """A process that does one job at a time. It starts at once, and must be stopped."""

    def __init__(self, memory_mb: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._link, theirs = socket.socketpair()
        with theirs, ExitStack() as undo:
            undo.callback(self._link.close)
            self._output, printed = os.pipe()
            undo.callback(os.close, self._output)
            try:
                self._process = _child.spawn(
                    _worker.__name__, str(memory_mb), channel=theirs.fileno(), output=printed
                )
            finally:
                os.close(printed)
            undo.pop_all()
        self._link.setblocking(False)
        os.set_blocking(self._output, False)
        self._loop.add_reader(self._output, self._drain)
        self._loop.add_reader(self._link.fileno(), self._read)
        self._received = self._printed = b""
        self._hung_up = False
        self._news = asyncio.Event()
        self._withdrawn = self._hurried = self._is_busy = False
        self._sources: dict[Source, int] = {}
        self._forgotten: list[str] = []
        self.games: set[str] = set()
        """Those whose memory it holds."""
        self.seeds: list[int] = []
        """For its latest move, those of the turns that had filled the engine's memory."""
        self.variants: set[str] = set()
        """Those that it has worked on, and so has solved or compiled a search for."""

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def run(self, job: dict[str, Any]) -> Any:
        """Return the job's result, or raise `WorkerFailed`."""
        self._is_busy, self.seeds = True, []
        message = await self._exchange(job)
        if game := job.get("game"):
            self.games.add(game) if message.get("remembers") else self.games.discard(game)
        self._is_busy = False
        self._send_forgotten()
        if "failed" in message:
            traceback, is_unharmed = message.get("traceback", ""), message.get("unharmed", False)
            raise WorkerFailed(message["failed"], message["blame"], traceback, is_unharmed)
        return message["result"]

    def forget(self, game: str) -> None:
        """Have it free a game's memory, once it has finished any job."""
        self.games.discard(game)
        self._forgotten.append(game)
        if not self._is_busy:
            self._send_forgotten()

    def _send_forgotten(self) -> None:
        if games := [game for game in self._forgotten if game not in self.games]:
            with suppress(OSError):  # It has died, which its next job will find.
                self._link.send(json.dumps({"forget": games}).encode() + b"\n")
        self._forgotten.clear()

    def _line(self, job: dict[str, Any]) -> bytes:
        """A plugin's code is sent once, and from then on named by its number."""
        sources = {part: job[part] for part in ("engine", "variant") if job.get(part)}
        new = [source for source in sources.values() if source not in self._sources]
        numbers = {p: self._sources.setdefault(s, len(self._sources)) for p, s in sources.items()}
        return json.dumps(job | numbers | {"sources": new}).encode() + b"\n"

    async def _exchange(self, job: dict[str, Any]) -> dict[str, Any]:
        self._withdrawn, began, allowed, sent = False, False, None, monotonic()
        is_program = bool(job.get("engine") and job["engine"].program)
        try:
            await self._loop.sock_sendall(self._link, self._line(job))
            while "allow" in (message := await self._receive(allowed, is_program)):
                began, allowed = True, message["allow"]
                self.seeds = message.get("seeds", self.seeds)
        except TimeoutError:
            self._process.find_children()
            self._process.send_signal(signal.SIGALRM)  # It prints its stack, and dies.
            while not self._hung_up and await self._wait(_STACK_TIME):
                self._received = b""
            if allowed is None:
                raise WorkerFailed(f"was not ready within {_worker.SETUP:g} s") from None
            limit = job.get("limit", job["seconds"])
            raise WorkerFailed(f"did not answer within its {limit:g} s") from None
        except (OSError, EOFError, ValueError):
            status = await self._end()
            # The alarm is the worker's own only after a long stall. Before that it is an engine's.
            stalled = status == -signal.SIGALRM and monotonic() > sent + 2 * _worker.PATIENCE
            from_outside = stalled or status in (-signal.SIGKILL, -signal.SIGTERM)
            blame: Blame = "machine" if not began or (from_outside and self._hung_up) else "job"
            raise WorkerFailed(_child.ending(status), blame) from None
        return message

    def withdraw(self, hurry: bool = True) -> None:
        """Take the rest of the job's time away. With `hurry`, it has overrun if it goes on."""
        self._withdrawn, self._hurried = True, hurry
        self._news.set()

    def take_output(self) -> str:
        """The end of what the process has printed since this was last called."""
        self._drain()
        printed, self._printed = self._printed, b""
        return printed.decode(errors="replace").rstrip()

    async def stop(self) -> None:
        self._loop.remove_reader(self._output)
        self._loop.remove_reader(self._link.fileno())
        _child.kill(self._process)  # While it lives, its children can be found.
        os.close(self._output)
        self._link.close()
        await asyncio.to_thread(self._process.wait)

    async def _end(self) -> int:
        _child.kill(self._process)
        return await asyncio.to_thread(self._process.wait)

    async def _receive(self, allowed: float | None, is_program: bool) -> dict[str, Any]:
        """The next message. `allowed` is the worker's own time for it, or `None` off the clock."""
        limit = allowed or _worker.SETUP
        time = OwnTime(self._process.pid, list if is_program else None)  # A worker times a program.
        while b"\n" not in self._received:
            if self._hung_up:
                raise EOFError
            if time.used > limit:
                raise TimeoutError
            if time.watched > limit + _worker.PATIENCE:
                raise WorkerFailed("was given too little of the machine's time", "machine")
            if self._withdrawn and allowed:
                limit = min(limit, time.used + _WINDING_DOWN) if self._hurried else limit
                self._process.send_signal(WITHDRAW)
            if not await self._wait(TICK):
                time.update()
                if time.has_ended:  # A child of its own may be keeping the link open.
                    self._read()
                    self._hung_up = True
        line, _, self._received = self._received.partition(b"\n")
        message: dict[str, Any] = json.loads(line)
        return message

    async def _wait(self, seconds: float) -> bool:
        """Returns whether there is news."""
        self._news.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._news.wait()
        self._read()  # After a stall of this process, the timer may run before the reader.
        return self._news.is_set()

    def _read(self) -> None:
        try:
            data = self._link.recv(1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._hung_up = True
            self._loop.remove_reader(self._link.fileno())
        self._received += data
        self._news.set()

    def _drain(self) -> None:
        try:
            data = os.read(self._output, 1 << 16)
        except BlockingIOError:
            return
        if not data:
            self._loop.remove_reader(self._output)
        self._printed = (self._printed + data)[-_KEPT_OUTPUT:]
