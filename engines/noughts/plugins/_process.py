"""The outside of a worker process."""

import asyncio
import json
import os
import signal
import socket
from typing import Any

from noughts.plugins import _child, _worker

# A worker's own alarm keeps its deadline. This much later, one that has disarmed it is killed.
_BACKSTOP = 0.5
_KEPT_OUTPUT = 4000


class WorkerFailed(Exception):
    """The job failed, and the worker must not be used again."""

    def __init__(self, what: str, *, in_variant: bool = False, traceback: str = "") -> None:
        super().__init__(what)
        self.in_variant = in_variant
        self.traceback = traceback


class Worker:
    """A process that does one job at a time. It starts at once, and must be stopped."""

    def __init__(self, memory_mb: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._link, theirs = socket.socketpair()
        self._output, printed = os.pipe()
        try:
            self._process = _child.spawn(
                _worker.__name__, str(memory_mb), channel=theirs.fileno(), output=printed
            )
        except OSError:
            self._link.close()
            os.close(self._output)
            raise
        finally:
            theirs.close()
            os.close(printed)
        self._link.setblocking(False)
        os.set_blocking(self._output, False)
        self._loop.add_reader(self._output, self._drain)
        self._received = self._printed = b""

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def run(self, job: dict[str, Any]) -> Any:
        """Return the job's result, or raise `WorkerFailed`."""
        allowed = _worker.SETUP
        try:
            await self._loop.sock_sendall(self._link, json.dumps(job).encode() + b"\n")
            while "allow" in (message := await self._receive(allowed + _BACKSTOP)):
                allowed = message["allow"]
        except (OSError, EOFError, ValueError) as error:  # TimeoutError is an OSError
            status = await self._end()
            if not isinstance(error, TimeoutError) and status != -signal.SIGALRM:
                raise WorkerFailed(_child.ending(status)) from None
            if allowed == _worker.SETUP:
                raise WorkerFailed(f"was not ready within {allowed:g} s") from None
            raise WorkerFailed(f"did not answer within its {job['seconds']:g} s") from None
        if "failed" in message:
            raise WorkerFailed(
                message["failed"],
                in_variant=message.get("variant", False),
                traceback=message.get("traceback", ""),
            )
        return message["result"]

    def take_output(self) -> str:
        """The end of what the process has printed since this was last called."""
        self._drain()
        printed, self._printed = self._printed, b""
        return printed.decode(errors="replace").rstrip()

    async def stop(self) -> None:
        self._loop.remove_reader(self._output)
        os.close(self._output)
        self._link.close()
        await self._end()

    async def _end(self) -> int:
        _child.kill(self._process)
        return await asyncio.to_thread(self._process.wait)

    async def _receive(self, seconds: float) -> dict[str, Any]:
        async with asyncio.timeout(seconds):
            while b"\n" not in self._received:
                if not (data := await self._loop.sock_recv(self._link, 1 << 16)):
                    raise EOFError
                self._received += data
        line, _, self._received = self._received.partition(b"\n")
        message: dict[str, Any] = json.loads(line)
        return message

    def _drain(self) -> None:
        try:
            data = os.read(self._output, 1 << 16)
        except BlockingIOError:
            return
        if not data:
            self._loop.remove_reader(self._output)
        self._printed = (self._printed + data)[-_KEPT_OUTPUT:]
