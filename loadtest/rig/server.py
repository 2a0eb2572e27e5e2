"""The real `noughts serve` command."""

import asyncio
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from prometheus_client.parser import text_string_to_metric_families

from loadtest.rig.process import Process, free_port

NOUGHTS = str(Path(sys.executable).with_name("noughts"))


class Server(Process):
    def __init__(
        self,
        folder: Path,
        *flags: str,
        command: Sequence[str] = (NOUGHTS,),
        env: Mapping[str, str] | None = None,
        **settings: object,
    ) -> None:
        """`settings` become NOUGHTS_* variables. Without `redis` it runs its private one."""
        super().__init__(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws = f"ws://127.0.0.1:{self.port}/ws"
        self.flags = list(flags)
        self.env = dict(env or {})
        # Solving would take seconds of a core from each of many short runs.
        usual = {"port": self.port, "data_dir": folder / "data", "solve_at_start": False}
        self.settings = usual | settings
        self._command = command

    async def start(self) -> Self:
        """Start it, or start it again on the same port and data, and wait until it is ready."""
        environment = {k: v for k, v in os.environ.items() if not k.startswith("NOUGHTS_")}
        environment |= {
            f"NOUGHTS_{k.upper()}": str(v) for k, v in self.settings.items() if v is not None
        }
        runs = self.log.count("is ready at")

        async def is_up() -> bool:
            return self.log.count("is ready at") > runs

        await self.launch([*self._command, "serve", *self.flags], is_up, environment | self.env)
        return self

    async def http(self, path: str, *headers: str, method: str = "GET") -> tuple[int, str, bytes]:
        """The status, head and body of one plain HTTP request."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            host = f"Host: 127.0.0.1:{self.port}"
            lines = [f"{method} {path} HTTP/1.1", host, "Connection: close", *headers]
            writer.write("\r\n".join([*lines, "", ""]).encode())
            head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        return int(head.split()[1]), head.decode(), body

    async def is_ready(self) -> bool:
        return (await self.http("/readyz"))[0] == 200

    async def metric(self, name: str, **labels: str) -> float:
        """The sum of a metric's samples that have these labels."""
        families = text_string_to_metric_families((await self.http("/metrics"))[2].decode())
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )
