"""A child process that can be killed, stopped, and started again."""

import asyncio
import atexit
import os
import random
import signal
import socket
import subprocess
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path

START_TIME = 60


def free_port() -> int:
    """A port that stays this process's to use, also while its server is down.

    It lies below the range of outgoing connections, and the UDP port of the same number is held
    as a token, which keeps rigs in other processes off it.
    """
    for port in random.SystemRandom().sample(range(10_000, 30_000), 200):
        token = socket.socket(type=socket.SOCK_DGRAM)
        try:
            token.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            token.close()
        else:
            atexit.register(token.close)
            return port
    raise RuntimeError("no free port")


class Process:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.popen: Callable[..., subprocess.Popen[bytes]] = subprocess.Popen
        """What starts it."""
        self._output = folder / "output.log"
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int:
        assert self._child is not None
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def log(self) -> str:
        """All that it has printed, in every run."""
        return self._output.read_text(errors="replace") if self._output.exists() else ""

    async def launch(
        self,
        command: Sequence[str],
        is_up: Callable[[], Awaitable[bool]],
        environment: Mapping[str, str] | None = None,
    ) -> None:
        with self._output.open("ab") as output:
            self._child = self.popen(
                command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        async with asyncio.timeout(START_TIME):
            while not await is_up():
                if not self.running:
                    raise RuntimeError(f"{command[0]} ended while starting:\n{self.log}")
                await asyncio.sleep(0.02)

    def signal(self, number: int) -> None:
        if self.running:
            os.kill(self.pid, number)

    def freeze(self) -> None:
        self.signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.signal(signal.SIGCONT)

    def kill(self) -> None:
        """`kill -9`."""
        if self._child:
            self._child.kill()
            self._child.wait()

    async def stop(self) -> int:
        """SIGTERM; returns the exit status."""
        assert self._child is not None
        self.signal(signal.SIGTERM)
        self.thaw()
        async with asyncio.timeout(START_TIME):
            while self.running:
                await asyncio.sleep(0.02)
        return self._child.returncode
