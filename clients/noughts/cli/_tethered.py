"""Runs a private server until nobody else holds its `players.lock`: `python -m ... FOLDER PORT`."""

import fcntl
import os
import signal
import sys
import threading
import time
from pathlib import Path

from noughts import web
from noughts.cli._server_state import Failed, FetchingRedis, Ready, write_state
from noughts.server import StartError, read_settings, run_server

_STOP_TIME = 10


def _stop_when_alone(lock: Path) -> None:
    # Never closed: a newcomer waits for this process to end, and then starts another.
    fcntl.flock(os.open(lock, os.O_RDWR), fcntl.LOCK_EX)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_STOP_TIME)  # It may be stuck in a download.
    os.kill(os.getpid(), signal.SIGKILL)


def _serve(folder: Path, port: int) -> None:
    threading.Thread(target=_stop_when_alone, args=[folder / "players.lock"], daemon=True).start()
    try:
        run_server(
            read_settings(port=port, data_dir=folder),
            web.STATIC,
            web.VIEWS,
            on_fetch=lambda into: write_state(folder, FetchingRedis(str(into))),
            on_ready=lambda url: write_state(folder, Ready(url)),
        )
    except StartError as error:
        write_state(folder, Failed(str(error)))
        sys.exit(f"noughts: {error}")


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), int(sys.argv[2]))
