"""Reaches the realm that the settings name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import quote

from noughts.server.admin.backup_file import FORMATS
from noughts.server.errors import AdminError
from noughts.server.process.private_redis import socket_path
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import Address
from noughts.server.store.direct import Direct, connect


def redis_address(settings: Settings) -> Address:
    """The Redis of the settings, or else the private one of the server on the data folder."""
    if settings.redis:
        return Address(settings.redis.get_secret_value(), settings.redis_timeout)
    folder = settings.data_dir.expanduser().resolve()
    try:
        (socket := socket_path(folder)).stat()
    except PermissionError:
        raise AdminError(f"{folder} is closed to you. Run this as the server's user.") from None
    except OSError:
        text = f"No server is running on the data folder {folder}."
        raise AdminError(f"{text} Start it, or name its --data-dir or --redis.") from None
    return Address(f"unix://{quote(str(socket))}", settings.redis_timeout)


@asynccontextmanager
async def open_realm(settings: Settings) -> AsyncIterator[Direct]:
    """A connection to a realm that has data, in a format that this release knows."""
    async with connect(redis_address(settings), settings.realm) as realm:
        if not (format := await realm.ask("HGET", script.realm_key(settings.realm), "format")):
            text = f"The Redis at {realm.address} has no realm named {settings.realm}."
            raise AdminError(f"{text} Check the URL, and --realm.")
        require_readable(realm, format)
        yield realm


def require_readable(realm: Direct, format: bytes | None) -> None:
    name = f"The realm {realm.realm}"
    if not format:
        raise AdminError(f"{name} was deleted meanwhile.")
    if format == b"restoring":
        raise AdminError(f"{name} is being restored. Wait, or run `noughts admin restore` again.")
    if format not in FORMATS:
        raise AdminError(f"{name} is in a format that this release cannot read. Upgrade.")
