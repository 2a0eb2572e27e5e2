"""Game files as downloads: read a few games at a time, and no faster than the client takes them."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.api import responses
from noughts.server.game.checks import is_secret
from noughts.server.game.model import Game
from noughts.server.net.messages import CutShort, Response
from noughts.server.quotas import add_count
from noughts.server.tournament.files import game_line

PART = 25
"""Games that are read and written in one go. Moves wait for that long at most."""

_MOST, _MOST_PER_ADDRESS = 128, 32


def public_line(game: Game) -> bytes | None:
    """A game as anyone may see it, unless it is private or has not begun."""
    if game.private or not all(game.seats):
        return None
    return game_line(replace(game, notes=()) if is_secret(game) else game).encode()


class GameFiles:
    def __init__(self) -> None:
        self._open: Counter[str] = Counter()
        self._turn = asyncio.Lock()
        """Downloads take turns, so that many hold up the games no more than one does."""

    async def download(self, name: str, parts: AsyncIterator[list[Game]], address: str) -> Response:
        """Raises `Refused` if it cannot begin."""
        lines = self._lines(parts, address)
        return responses.download(name, "application/x-ndjson", await anext(lines), lines)

    async def _lines(
        self, parts: AsyncIterator[list[Game]], address: str
    ) -> AsyncGenerator[bytes, None]:
        with self._place(address):
            yield await self._next(parts) or b""
            try:
                while (lines := await self._next(parts)) is not None:
                    yield lines
            except Refused as refusal:
                # For a client that ignores how the response ended, and keeps what it got.
                text = f"This file is not complete. {refusal.message}"
                yield responses.error_line(Refused("unavailable", text))
                raise CutShort from None

    async def _next(self, parts: AsyncIterator[list[Game]]) -> bytes | None:
        async with self._turn:
            games = await anext(parts, None)
            return None if games is None else b"".join(filter(None, map(public_line, games)))

    @contextmanager
    def _place(self, address: str) -> Iterator[None]:
        if self._open[address] >= _MOST_PER_ADDRESS:
            text = f"One address may download {_MOST_PER_ADDRESS} files at once. Wait for one."
            raise Refused("rate_limited", text)
        if self._open.total() >= _MOST:
            text = f"This server is sending {_MOST} files, which is its limit. Try again soon."
            raise Refused("rate_limited", text)
        add_count(self._open, address, 1)
        try:
            yield
        finally:
            add_count(self._open, address, -1)
