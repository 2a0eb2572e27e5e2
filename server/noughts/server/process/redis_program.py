"""Finding a Redis program to run, and fetching one where there is none."""

import asyncio
import logging
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

from noughts.server.errors import StartError
from noughts.server.process.locks import take_lock

log = logging.getLogger("noughts.store")

_INSTALL = {
    "apt-get": "sudo apt-get install redis-server",
    "dnf": "sudo dnf install valkey",
    "pacman": "sudo pacman -S valkey",
    "apk": "sudo apk add redis",
    "brew": "brew install redis",
}


async def find_redis(may_fetch: bool, on_fetch: Callable[[Path], None] | None = None) -> str:
    """The path of `redis-server` or `valkey-server`: from PATH, or else from the user's cache."""
    if found := shutil.which("redis-server") or shutil.which("valkey-server"):
        return found
    home = platformdirs.user_cache_path("noughts") / "redis"
    if not (home / "complete").exists():
        if not may_fetch:
            raise StartError(f"No Redis is installed, and fetching it is turned off. {_cure()}")
        if on_fetch:
            on_fetch(home)
        try:
            await _fetch(home)
        except Exception as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise StartError(
                f"No Redis is installed, and fetching it failed: {cause}. {_cure()}"
            ) from None
    return str(home / "bin" / "redis-server")


async def _fetch(home: Path) -> None:
    from rattler import VirtualPackage, install, solve

    home.parent.mkdir(parents=True, exist_ok=True)
    while (lock := take_lock(home.with_suffix(".lock"))) is None:
        await asyncio.sleep(0.2)
    with lock:
        if (home / "complete").exists():
            return
        log.info("No Redis is installed. Fetching it from conda-forge, once, into %s", home)
        wanted = ["redis-server >=7"]
        records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
        await install(records, target_prefix=home, show_progress=sys.stderr.isatty())
        (home / "complete").touch()


def _cure() -> str:
    commands = (command for tool, command in _INSTALL.items() if shutil.which(tool))
    command = next(commands, None)
    return f"{f'Run `{command}`' if command else 'Install Redis 7'}, or give --redis URL."
