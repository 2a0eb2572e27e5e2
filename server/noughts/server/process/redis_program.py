"""Finding a Redis program to run, and fetching one where there is none."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs

from noughts.server.errors import StartError
from noughts.server.process.locks import take_lock

log = logging.getLogger("noughts.store")

_PACKAGES = ("redis-server", "valkey-server")
_INSTALLER = Path(__file__).with_name("conda_forge.py")
_INSTALL = {
    "apt-get": "sudo apt-get install redis-server",
    "dnf": "sudo dnf install valkey",
    "pacman": "sudo pacman -S valkey",
    "apk": "sudo apk add redis",
    "brew": "brew install redis",
}


async def find_redis(may_fetch: bool, on_fetch: Callable[[Path], None] | None = None) -> str:
    """The path of `redis-server` or `valkey-server`: from PATH, or else from the user's cache."""
    if found := next(installed(), None):
        return found
    lack, cure = "No Redis is installed", _cure()
    if old := _on_path():
        lack = f"Redis 7 or later is needed in place of {old[0]}"
        cure = "Install it, or give --redis URL."
    return await fetch("redis-server", lack, cure, may_fetch, on_fetch)


def installed() -> Iterator[str]:
    """Each program that is new enough: those on PATH, then those that were fetched."""
    yield from filter(_is_new_enough, _on_path())
    for package in _PACKAGES:
        if (_home(package) / "complete").exists():
            yield str(_home(package) / "bin" / package)


async def fetch(
    package: str, lack: str, cure: str, may_fetch: bool, on_fetch: Callable[[Path], None] | None
) -> str:
    """The program of a conda-forge package. `lack` and `cure` are for the error if that fails."""
    home = _home(package)
    if not (home / "complete").exists():
        if not may_fetch:
            raise StartError(f"{lack}, and fetching it is turned off. {cure}")
        if on_fetch:
            on_fetch(home)
        try:
            await _download(package, home, lack)
        except OSError as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise StartError(f"{lack}, and fetching it failed: {cause}. {cure}") from None
    return str(home / "bin" / package)


def _on_path() -> list[str]:
    found = (shutil.which(name, path=folder) for name in _PACKAGES for folder in os.get_exec_path())
    return list({Path(path).resolve(): path for path in found if path}.values())


def _is_new_enough(program: str) -> bool:
    """One that gives no version is tried, so that its own words say what is wrong with it."""
    said = subprocess.run([program, "--version"], capture_output=True, stdin=subprocess.DEVNULL)
    version = re.search(rb"\bv=(\d+)\.", said.stdout)
    return version is None or int(version[1]) >= 7


def _home(package: str) -> Path:
    return platformdirs.user_cache_path("noughts") / package.removesuffix("-server")


async def _download(package: str, home: Path, lack: str) -> None:
    home.parent.mkdir(parents=True, exist_ok=True)
    while (lock := take_lock(home.with_suffix(".lock"))) is None:
        await asyncio.sleep(0.2)
    with lock:
        if (home / "complete").exists():
            return
        log.info("%s. Fetching it from conda-forge, once, into %s", lack, home)
        installer = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", _INSTALLER, home, f"{package} >=7"),
            stdout=subprocess.PIPE,
            pass_fds=[lock.fileno()],  # It keeps the lock if this server is killed.
            start_new_session=True,  # Ctrl-C is for the server, and is not a failed fetch.
        )
        cause, _ = await installer.communicate()
        if installer.returncode:
            raise OSError(os.fsdecode(cause) or f"the installer ended with {installer.returncode}")
        (home / "complete").touch()


def _cure() -> str:
    commands = (command for tool, command in _INSTALL.items() if shutil.which(tool))
    command = next(commands, None)
    return f"{f'Run `{command}`' if command else 'Install Redis 7'}, or give --redis URL."
