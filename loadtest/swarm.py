"""python -m loadtest.swarm [LOCUST FLAGS]: start a server, run Locust on it, keep the report."""

import asyncio
import sys
import tempfile
from pathlib import Path

from loadtest.rig import Server

ROOT = Path(__file__).parent.parent
REPORT = ROOT / "build" / "loadtest.html"


def locust(url: str, *flags: str) -> list[str]:
    """The command line. Locust patches the process that imports it, so it gets one of its own."""
    return [
        *(sys.executable, "-m", "locust", "-f", str(ROOT / "loadtest" / "locustfile.py")),
        *("-H", url, "--master-bind-host", "127.0.0.1", "--web-host", "127.0.0.1", *flags),
    ]


async def main(folder: Path, flags: list[str]) -> int:
    REPORT.parent.mkdir(exist_ok=True)
    usual = "--headless --only-summary --users 300 --spawn-rate 30 --run-time 60s"
    server = Server(folder, "--no-rate-limits", solve_at_start=None)
    try:
        await server.start()
        command = locust(server.ws, *usual.split(), "--html", str(REPORT), *flags)
        status = await (await asyncio.create_subprocess_exec(*command, cwd=ROOT)).wait()
    finally:
        await server.stop()
    print(f"The report is in {REPORT}")
    return status


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="noughts-swarm-") as scratch:
        sys.exit(asyncio.run(main(Path(scratch), sys.argv[1:])))
