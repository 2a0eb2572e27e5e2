"""The private Redis's folder: claiming it, and what stands in the way of using it."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from noughts.server.errors import StartError
from noughts.server.process.locks import take_lock

_ROOM = 2**20


class Snapshot(NamedTuple):
    """Data in the binary format, which only its writer and later versions of it can read."""

    package: str
    """The writer's program and conda-forge package: `redis-server` or `valkey-server`."""
    version: str

    def __str__(self) -> str:
        return f"{self.package.removesuffix('-server').title()} {self.version}".strip()


def claim(folder: Path) -> BinaryIO:
    """Make the folder and lock it, until the file that this returns is closed."""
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


def require_room(folder: Path) -> None:
    """A write is tried, because the free space does not show a quota or a read-only disk."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(_ROOM))
    except OSError as error:
        raise StartError(
            f"Cannot write to the data folder {folder}: {error.strerror}. Make room on its disk."
        ) from None


def find_snapshot(folder: Path) -> Snapshot | None:
    """The one that the journal begins with, if it does. `appendonly.aof` is a copied-in backup."""
    for path in (*folder.glob("appendonlydir/*"), *folder.glob("appendonly.aof")):
        head = b""
        # A Redis that a killed server left behind may be replacing the files.
        with suppress(OSError), path.open("rb") as file:
            head = file.read(64)
        if head.startswith((b"REDIS", b"VALKEY")):
            writer = re.search(rb"(redis|valkey)-ver.([\d.]+)", head, re.DOTALL)
            name, version = writer.groups() if writer else (b"redis", b"")
            return Snapshot(f"{name.decode()}-server", version.decode())
    return None
