"""The live list: the public games in progress, best first."""

from typing import NamedTuple

from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import RANK_OF_PEOPLE
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record


class Page(NamedTuple):
    total: int
    """The games on all pages."""
    games: list[tuple[Record, int]]
    """Each with the number of its watchers."""


class LiveGameStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    async def page(self, number: int, size: int) -> Page:
        """Pages count from 1."""
        total, found = await self._call("live", (number - 1) * size, size)
        read = [(self._reader.games([(id, data)]), watchers) for id, data, watchers in found]
        games = [(records[0], watchers) for records, watchers in read if records]
        return Page(total - len(found) + len(games), games)

    async def may_exhibit(self) -> bool:
        """Whether no exhibition is on and no person is playing in public."""
        return bool(await self._call("may_exhibit", RANK_OF_PEOPLE))
