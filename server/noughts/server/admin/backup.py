"""Writes one instant of a realm to a file, while its servers go on.

The servers preserve each key before they first write it (`store/lua/preserve.lua`), and
`store/lua/direct/backup.lua` reads the realm in small parts as it was at the start.
"""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from noughts.server.admin.actions import log_action
from noughts.server.admin.backup_file import End, Part, Parts, Start, Writer, is_backup
from noughts.server.admin.output import replacing
from noughts.server.admin.realm import require_readable
from noughts.server.admin.stopped import open_any_realm
from noughts.server.errors import AdminError
from noughts.server.settings import Settings
from noughts.server.store import script
from noughts.server.store.address import FAILURES
from noughts.server.store.direct import Direct

_POLL = 0.1
_HEARTBEAT_POLLS = 15
"""A running server has a heartbeat at least once in so many polls."""

_LEFT_OUT = (b"transfer:", b"announcement", b"inbox:")
"""A code for one use must not work again, and these messages would be stale."""


class Summary(NamedTuple):
    """What a backup holds. `time` is its instant, in Unix seconds."""

    realm: str
    time: int
    games: int
    players: int

    @classmethod
    def of(cls, start: Start, end: End) -> "Summary":
        return cls(start.realm, start.time // 1000, end.games, end.players)


async def back_up(settings: Settings, path: Path, tell: Callable[[str], None]) -> Summary:
    """`tell` is given the reason for any wait."""
    with replacing(path, "a backup", is_backup, mode=0o600) as write:
        async with open_any_realm(settings, tell) as realm:
            summary = await write_backup(realm, Writer(write), tell)
            with suppress(*FAILURES):  # A Redis that is full is most in need of a backup.
                await log_action(realm, "backup", path)
    return summary


async def write_backup(realm: Direct, writer: Writer, tell: Callable[[str], None]) -> Summary:
    backup = secrets.token_hex(6)
    try:
        time, flat, unproven = await _begin(realm, backup, tell)
        start = Start(realm.realm, time, dict(zip(flat[::2], flat[1::2], strict=True)))
        require_readable(realm, start.fields.get(b"format"))
        writer.add(start)
        end = await _copy(realm, backup, start, dict(unproven), writer)
        writer.add(end)
    finally:
        with suppress(*FAILURES):  # What is left expires.
            await realm.run("backup", "finish", backup)
    return Summary.of(start, end)


async def _begin(realm: Direct, backup: str, tell: Callable[[str], None]) -> Any:
    if not (begun := await realm.run("backup", "begin", backup)):
        tell("Waiting for another backup of this realm to end.")
    while not begun:
        await asyncio.sleep(_POLL)
        begun = await realm.run("backup", "begin", backup)
    return begun


async def _copy(
    realm: Direct, backup: str, start: Start, heartbeats: dict[bytes, bytes], writer: Writer
) -> End:
    async def read(progress: Any) -> Any:
        result = await realm.run("backup", "read", backup, progress)
        if isinstance(result, bytes):
            raise _given_up(result.decode(errors="replace"))
        if any(heartbeats.get(node) != beat for node, beat in result[-1]):
            raise AdminError(
                "A server of an earlier release is running in this realm, so a backup would not "
                "be of one instant. Stop or upgrade it, and try again."
            )
        return result

    cut, end = len(script.prefix(realm.realm)), End(0, 0)
    progress: Any = ["0", [], False]
    while progress:
        found, progress, names, unproven = await read(progress)
        parts = [
            Part(key[cut:], kind.decode(), _lifetime(expiry, start), is_first, items)
            for key, kind, expiry, is_first, items in found
            if not key.startswith(_LEFT_OUT, cut)
        ]
        if parts:
            writer.add(Parts(parts))
        for name in names:
            end.games += name.startswith(b"game:", cut)
            end.players += name.startswith(b"player:", cut)
            end.players -= name.startswith(b"player:engine:", cut)
    # A node that has made no call since the start is either dead or of an earlier release.
    for _ in range(_HEARTBEAT_POLLS):
        if unproven:
            await asyncio.sleep(_POLL)
            *_, unproven = await read(["queue", [], False])
    return end


def _lifetime(expiry: int, start: Start) -> int:
    return 0 if expiry < 0 else max(1, expiry - start.time)


def _given_up(failure: str) -> AdminError:
    if failure:
        return AdminError(f"A server could not preserve a key for the backup: {failure}")
    return AdminError(
        "The backup was given up, because the realm was deleted or restored meanwhile, or this "
        "command stood still for 15 s. Try again."
    )
