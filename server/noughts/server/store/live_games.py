"""The live list: the public games in progress, best first."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from noughts.server.store.batcher import Batcher
from noughts.server.store.index_updates import RANK_OF_BOTS, RANK_OF_PEOPLE
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record

_RANKS = {
    None: ("-inf", "+inf"),
    "people": (RANK_OF_PEOPLE, "+inf"),
    "ais": ("-inf", f"({RANK_OF_PEOPLE}"),
    "engines": ("-inf", f"({RANK_OF_BOTS}"),
}

Listed = list[tuple[Record, int]]
"""Games, each with the number of its watchers."""


class Filter(NamedTuple):
    variant: str | None = None
    kind: Literal["people", "ais", "engines"] | None = None
    """Games with a person in them, those with none, or those between two engines."""


class Page(NamedTuple):
    total: int
    """The games on all pages."""
    games: Listed
    kept: Listed
    """Those that were asked for by id, and are live but not on this page."""


class LiveGameStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    async def page(self, wanted: Filter, number: int, size: int, keep: Sequence[str] = ()) -> Page:
        """Pages count from 1."""
        part = wanted.variant or False, *_RANKS[wanted.kind]
        total, found, kept = await self._call("live", part, (number - 1) * size, size, keep)
        games = self._listed(found)
        return Page(total - len(found) + len(games), games, self._listed(kept))

    async def any(self, wanted: Filter) -> bool:
        return (await self.page(wanted, 1, 1)).total > 0

    async def records(self, games: Sequence[str]) -> Listed:
        """These games, live or not, if they are stored."""
        return self._listed(await self._call("listed", games))

    def _listed(self, found: list[Any]) -> Listed:
        read = [(self._reader.games([(id, data)]), watchers) for id, data, watchers in found]
        return [(records[0], watchers) for records, watchers in read if records]
