"""Reaches a realm whether or not its server runs, by starting its private Redis if need be."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import SecretStr

from noughts.server.admin.realm import open_realm, redis_address
from noughts.server.errors import AdminError
from noughts.server.process.private_redis import private_redis
from noughts.server.settings import Settings
from noughts.server.store.direct import Direct, connect


@asynccontextmanager
async def open_any_realm(settings: Settings, tell: Callable[[str], None]) -> AsyncIterator[Direct]:
    """A connection to a realm that has data."""
    async with with_redis(settings, tell) as running, open_realm(running) as realm:
        yield realm


@asynccontextmanager
async def with_redis(
    settings: Settings, tell: Callable[[str], None], *, may_be_new: bool = False
) -> AsyncIterator[Settings]:
    """Settings whose Redis is running."""
    if settings.redis or await _answers(settings):
        yield settings
        return
    folder = settings.data_dir.expanduser().resolve()
    _check_folder(folder, may_be_new)

    def on_fetch(into: Path) -> None:
        tell(f"No Redis is installed. Fetching it from conda-forge, once, into {into}")

    async with private_redis(settings, on_fetch) as url:
        yield settings.model_copy(update={"redis": SecretStr(url)})


async def _answers(settings: Settings) -> bool:
    try:
        async with connect(redis_address(settings), settings.realm):
            return True
    except AdminError:
        return False


def _check_folder(folder: Path, may_be_new: bool) -> None:
    try:
        # Files that Redis made as another user, such as root, would be closed to the server.
        if folder.exists() and folder.stat().st_uid != os.getuid():
            raise PermissionError
        has_data = any(folder.glob("appendonly*"))
    except PermissionError:
        raise AdminError(f"{folder} is another user's. Run this as the server's user.") from None
    if not has_data and not may_be_new:
        raise AdminError(f"There is no data in {folder}. Name the server's --data-dir or --redis.")
