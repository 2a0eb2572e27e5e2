"""What an operator does to a player, and finding and rewriting the records that name one."""

from collections.abc import Sequence
from typing import Literal

from msgspec import msgpack

from noughts.server.game.model import Game
from noughts.server.names import ERASED
from noughts.server.store.accounts import Caller, accepted
from noughts.server.store.batcher import Batcher
from noughts.server.store.orders import THEMSELVES, Erase
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record, pack, pack_entry
from noughts.server.tournament.entries import Entry

EndedList = Literal["history", "private", "aborted"]

_PAGE = 50


class ModerationStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    async def ban(self, player: str, reason: str) -> None:
        accepted(await self._call("ban", player, reason))

    async def unban(self, player: str, ranks: list[tuple[str, str, float]]) -> None:
        """Each of `ranks` is a variant, a leaderboard and a place on it."""
        accepted(await self._call("unban", player, ranks))

    async def rename(self, player: str, name: str, keys: list[str], locked: bool | None) -> None:
        accepted(await self._call("impose_name", player, name, keys, locked))

    async def reset_password(self, player: str, hashed: str) -> None:
        accepted(await self._call("reset_password", player, hashed))

    async def delete_account(self, caller: Caller, hashed: str | None, order_id: str) -> None:
        """Shut the player out at once, and leave an order for the rest."""
        order = order_id, msgpack.encode(Erase(THEMSELVES, caller.player))
        accepted(await self._call("delete_account", (*caller, hashed or False), ERASED, order))

    async def begin_erasing(self, player: str) -> None:
        await self._call("begin_erasing", player, ERASED)

    async def finish_erasing(self, player: str) -> None:
        await self._call("finish_erasing", player)

    async def open_games(self, player: str) -> list[Game]:
        """Their unfinished games, and the challenges to them."""
        records = self._reader.games(await self._call("open_games", player))
        return [record.game for record in records if not record.game.end]

    async def ended_games(
        self, player: str, which: EndedList, after: int
    ) -> tuple[list[Record], int | None]:
        """Some that ended next, and the `after` for the following ones; `None` past the last."""
        found, cursor = await self._call("ended_games", player, which, after, _PAGE)
        return self._reader.games(found), int(cursor) or None

    async def rewrite_games(self, changes: Sequence[tuple[Record, Game | None]]) -> bool:
        """Replace or delete finished games. Returns False if any had changed meanwhile."""
        writes = [
            (old.game.id, old.data, pack(new, old.unknown) if new else False, old.game.players)
            for old, new in changes
        ]
        return not writes or bool(await self._call("rewrite_games", writes))

    async def tournaments_of(self, player: str, only_unfinished: bool = False) -> list[str]:
        """Those that they have made or ever entered."""
        return [id.decode() for id in await self._call("tournaments_of", player, only_unfinished)]

    async def rewrite_log(self, tournament: str, entries: dict[int, Entry]) -> None:
        """Replace entries, by their place in the log."""
        packed = [(index, pack_entry(entry)) for index, entry in entries.items()]
        await self._call("rewrite_log", tournament, packed)
