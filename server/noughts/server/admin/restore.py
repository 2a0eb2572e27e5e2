"""Replaces a realm with a backup. Its servers are shut out until all of it is there."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import astuple

from noughts.server.admin import backup_file
from noughts.server.admin.actions import log_action
from noughts.server.admin.backup import Summary
from noughts.server.admin.backup_file import Parts, Start
from noughts.server.admin.realm import redis_address
from noughts.server.admin.stopped import with_redis
from noughts.server.errors import AdminError
from noughts.server.settings import Settings
from noughts.server.store.direct import Direct, connect

UNFINISHED = "This restore did not finish, and the realm is not served until one does."


async def restore(
    settings: Settings, path: Path, force: bool, tell: Callable[[str], None]
) -> Summary:
    """`tell` is given the reason for any wait, and a warning if the realm is left unfinished."""
    name, id = repr(str(path)), secrets.token_hex(6)
    with _opened(path, name) as file:
        start, end = backup_file.check(file, name)
        async with with_redis(settings, tell, may_be_new=True) as running:
            address = redis_address(running)
            async with connect(address, settings.realm) as realm:
                if not force and await _has_data(realm):
                    where = address if settings.redis else settings.data_dir
                    raise AdminError(
                        f"The realm {realm.realm} at {where} has players or games. Add --force to "
                        "delete them, or restore into another --realm or --data-dir."
                    )
                await _replace(realm, id, start, backup_file.read(file, name), tell)
            # On a new connection, because a demoted primary takes writes and then loses them.
            async with connect(address, settings.realm) as realm:
                if not await realm.run("restore", "is_done", id):
                    raise AdminError("A failover or another restore undid this one. Run it again.")
                await log_action(realm, "restore", path)
    return Summary.of(start, end)


@contextmanager
def _opened(path: Path, name: str) -> Iterator[BinaryIO]:
    try:
        if path.exists() and not path.is_file():  # It is read twice, which a pipe cannot be.
            raise AdminError(f"{name} is not a plain file. Name the file of a backup.")
        file = path.open("rb")
    except OSError as error:
        raise AdminError(f"Cannot read {name}: {error.strerror}.") from None
    with file:
        yield file


async def _has_data(realm: Direct) -> bool:
    found, cursor = False, b"0"
    while cursor:
        found, cursor = await realm.run("restore", "find_data", cursor)
    return found


async def _replace(
    realm: Direct,
    id: str,
    start: Start,
    records: Iterator[backup_file.Record],
    tell: Callable[[str], None],
) -> None:
    await realm.run("restore", "begin", id)
    try:
        cursor = b"0"
        while cursor:
            cursor = await realm.run("restore", "clear", id, cursor)
        for record in records:
            if isinstance(record, Parts):
                await realm.run("restore", "write", id, [astuple(part) for part in record.parts])
        await realm.run("restore", "finish", id, [*chain(*start.fields.items())])
    except BaseException:
        tell(UNFINISHED)
        raise
