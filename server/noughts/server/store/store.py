"""The Lua operations, as typed calls."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from noughts.protocol import Refused
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.store.pipe import Done, Pipe
from noughts.server.store.shapes import Terms, Ticket, Write

Fields = dict[str, bytes]
"""What is stored about a player; empty if there is none."""


class Objection(NamedTuple):
    """Why a write was not applied: `conflict`, or the `player` is `busy` or `full`."""

    why: str
    player: str | None = None


class Live(NamedTuple):
    total: int
    best: str | None
    stage_is_free: bool
    pages: list[list[tuple[bytes, int]]]


class Store:
    """Calls take effect in the order made, awaited or not, and fail as `unavailable`.

    A `then` runs as the result arrives, before any later result or mail is looked at.
    """

    def __init__(self, settings: Settings) -> None:
        self.clock = RealmClock()
        self.pipe = Pipe(settings, self.clock, self._deliver)
        self._readers: dict[bytes, Callable[..., object]] = {}

    def on_mail(self, kind: str, read: Callable[..., object]) -> None:
        """Have `read` called with the fields of each item of this kind in the node's inbox."""
        self._readers[kind.encode()] = read

    def _deliver(self, item: list[bytes]) -> None:
        # A newer release in the same realm may post kinds that this one does not know.
        if read := self._readers.get(item[0]):
            read(*item[1:])

    def _call(self, *op: Any, then: Done | None = None) -> asyncio.Future[Any]:
        future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

        def done(result: Any) -> None:
            try:
                if isinstance(result, Refused):
                    raise result
                if then:
                    then(result)
            except Exception as error:
                if not future.done():
                    future.set_exception(error)
                if isinstance(error, Refused) and not future.cancelled():
                    future.exception()  # No warning for a caller who did not wait.
            else:
                if not future.done():
                    future.set_result(result)

        self.pipe.submit(op, done)
        return future

    def save_then(self, done: Done, *writes: Write) -> None:
        """`save` without a future: `done` gets `True` once the writes are applied."""
        self.pipe.submit(("save", *writes), done)

    def replace_then(
        self, done: Done, write: tuple[str, bytes, bytes, str | None, str | None]
    ) -> None:
        """`save_then` for an unfinished game's write that has no effects, given without them."""
        self.pipe.replace(write, done)

    async def save(self, writes: list[Write], then: Callable[[], None]) -> Objection | None:
        """Apply one or two writes together, or neither."""
        result = await self._call("save", *writes, then=lambda r: then() if r is True else None)
        return None if result is True else Objection(*(part.decode() for part in result))

    async def load(self, game: str, then: Done | None = None) -> bytes | None:
        return await self._call("load", game, then=then) or None

    async def invite(self, code: str) -> str | None:
        return _text(await self._call("invite", code))

    async def live(self, pages: list[int], size: int) -> Live:
        total, best, free, found = await self._call("live", pages, size)
        return Live(total, _text(best), free, found)

    def arrive(self, player: str, then: Callable[[list[bytes]], None]) -> asyncio.Future[Any]:
        return self._call("arrive", player, then=then)

    def leave(self, player: str) -> None:
        self._call("leave", player)

    async def online(self, players: list[str]) -> dict[str, bool]:
        return dict(zip(players, await self._call("online", players), strict=True))

    def watch(
        self, game: str, change: int, players: list[str], then: Callable[[bytes, int], None]
    ) -> asyncio.Future[Any]:
        """Count watchers in or out. `then` gets the record (falsy if gone) and their total."""
        return self._call("watch", game, change, *players, then=lambda found: then(*found))

    def seek(self, ticket: Ticket, terms: Terms, then: Callable[..., None]) -> asyncio.Future[Any]:
        return self._call("seek", ticket, terms, then=lambda r: then(r[0].decode(), *r[1:]))

    def unseek(self, player: str, ticket: str | None, then: Done | None) -> asyncio.Future[Any]:
        """The result is the player's matchmade game, as bytes, if they have one."""
        return self._call("unseek", player, ticket, then=then)

    async def register(self, player: str, name: str, kind: str, token: str) -> None:
        await self._call("register", player, name, kind, token)

    async def identify(self, token: str, code: str | None) -> list[str] | None:
        """The id, name and kind of the player that a token's or a code's hash stands for."""
        found = await self._call("identify", token, code)
        return [part.decode() for part in found] if found else None

    async def offer_transfer(self, player: str, code: str, lifetime_ms: int) -> None:
        await self._call("offer_transfer", player, code, lifetime_ms)

    async def rename(self, player: str, name: str) -> None:
        await self._call("rename", player, name)

    async def players(self, ids: list[str]) -> list[Fields]:
        found = await self._call("players", ids)
        return [{f[i].decode(): f[i + 1] for i in range(0, len(f), 2)} for f in found]

    async def scoreboard(self, player: str, board: str, reset: bool) -> list[int]:
        return list(await self._call("scoreboard", player, board, reset))

    async def ranks(self, variant: str, board: str, start: int, size: int) -> tuple[int, list[str]]:
        total, players = await self._call("ranks", variant, board, start, size)
        return total, [player.decode() for player in players]

    async def history(
        self, player: str, private: bool, before: int | None, size: int
    ) -> tuple[list[bytes], int | None]:
        records, cursor = await self._call("history", player, private, before, size)
        return records, int(cursor) if cursor else None

    async def tick(
        self, lanes: list[str], timeout_ms: int, lease_ms: int
    ) -> tuple[list[bytes], list[bytes], int | None]:
        """Records to review, records with an engine to move, and when more is due."""
        reviews, turns, soonest = await self._call("tick", lanes, timeout_ms, lease_ms)
        return reviews, turns, soonest or None

    async def retire(self, node: str) -> None:
        await self._call("retire", node)


def _text(value: bytes | None) -> str | None:
    return value.decode() if value else None
