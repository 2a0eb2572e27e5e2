"""Writes a realm's finished public games as a game file, oldest first.

Redis has no list of them, and its SCAN gives keys in any order and some twice. So a first pass
notes the games that are wanted in a temporary database on disk, and a second reads them in order.
"""

import sqlite3
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, closing
from pathlib import Path
from typing import Any, BinaryIO

from noughts.server.admin.export_filters import Filters, Selection, select
from noughts.server.admin.output import Write, replacing
from noughts.server.admin.realm import require_readable
from noughts.server.admin.stopped import open_any_realm
from noughts.server.errors import AdminError
from noughts.server.game.model import Game
from noughts.server.settings import Settings
from noughts.server.store.direct import Direct
from noughts.server.store.records import Unreadable, unpack
from noughts.server.tournament.files import game_line

_GAMES_IN_A_CALL = 200
_MOST_WARNINGS = 10
_LINE_START = b'{"game":'


async def export_to_file(
    settings: Settings, filters: Filters, path: Path, tell: Callable[[str], None]
) -> int:
    """Like `export`, but the file appears only once it is whole."""
    with replacing(path, "a game file", _is_game_file) as write:
        return await export(settings, filters, write, tell)


async def export(
    settings: Settings, filters: Filters, write: Write, tell: Callable[[str], None]
) -> int:
    """Returns how many games were written. `tell` is given warnings."""
    count = 0
    async with open_any_realm(settings, tell) as realm:
        games = _Games(realm, await select(realm, filters), tell)
        async with aclosing(games.in_order()) as parts:
            async for part in parts:
                write("".join(map(game_line, part)).encode())
                count += len(part)
    return count


def _is_game_file(file: BinaryIO) -> bool:
    return file.read(len(_LINE_START)) == _LINE_START


class _Games:
    def __init__(self, realm: Direct, selection: Selection, tell: Callable[[str], None]) -> None:
        self._realm = realm
        self._selection = selection
        self._tell = tell
        self._restores: set[bytes] = set()
        self._unreadable = 0

    async def in_order(self) -> AsyncGenerator[list[Game], None]:
        try:
            with closing(sqlite3.connect("")) as index:
                await self._find(index)
                rows = index.execute("SELECT id FROM games ORDER BY started, began, id")
                while ids := [id for (id,) in rows.fetchmany(_GAMES_IN_A_CALL)]:
                    (records,) = await self._run("load", ids)
                    yield [game for _, game in self._wanted(ids, records)]
        except sqlite3.Error as error:
            raise AdminError(f"Cannot write to the temporary folder: {error}.") from None
        if self._unreadable > _MOST_WARNINGS:
            self._tell(f"Skipped {self._unreadable:,} games in all.")
        if advice := self._selection.advice():
            self._tell(advice)

    async def _find(self, index: sqlite3.Connection) -> None:
        columns = "started, began, id"
        index.execute(f"CREATE TABLE games ({columns}, PRIMARY KEY ({columns})) WITHOUT ROWID")
        cursor = b"0"
        while cursor:
            cursor, ids, records = await self._run("scan", cursor)
            rows = [(game.started, game.began, id) for id, game in self._wanted(ids, records)]
            index.executemany("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", rows)

    def _wanted(self, ids: list[bytes], records: list[Any]) -> list[tuple[bytes, Game]]:
        """A record is false if its game has expired or been erased."""
        found = []
        for id, record in zip(ids, records, strict=True):
            try:
                if record and self._selection.has(game := unpack(record).game):
                    found.append((id, game))
            except Unreadable as error:
                self._unreadable += 1
                if self._unreadable <= _MOST_WARNINGS:
                    name = id.decode(errors="replace")
                    self._tell(f"Skipped the game {name!r}, which cannot be read: {error}")
        return found

    async def _run(self, op: str, argument: object) -> Any:
        (format, restore), *result = await self._realm.run("export", op, argument)
        require_readable(self._realm, format)
        self._restores.add(restore)
        if len(self._restores) > 1:
            raise AdminError("The realm was restored during the export. Run it again.")
        return result
