"""Which nodes each player is connected to, and which nodes have watchers of each game."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from noughts.protocol import Refused
from noughts.protocol.events import Player, SignedOut
from noughts.server.store.accounts import ban_notice, read_identity
from noughts.server.store.batcher import Batcher
from noughts.server.store.reader import Reader
from noughts.server.store.records import Record


class Arrival(NamedTuple):
    games: list[Record]
    """Those that are unfinished, or have a challenge or an offer of a rematch."""
    missed: list[Record]
    """Results, which are given only once."""
    tournaments: list[str]
    player: Player


class PresenceStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    def arrive(
        self, player: str, with_missed: bool, token: str | None, then: Callable[[Arrival], None]
    ) -> asyncio.Future[Any]:
        """Each later change to the player's games or tokens comes as mail.

        It is refused if `token` no longer signs them in.
        """

        def arrived(found: list[Any]) -> None:
            if isinstance(found[0], bytes):
                out = _signed_out(*found)
                raise Refused("forbidden" if out.cause == "banned" else "bad_token", out.text)
            games, missed = self._reader.games(found[0]), self._reader.games(found[1])
            then(Arrival(games, missed, [id.decode() for id in found[2]], read_identity(found[3])))

        return self._call("arrive", player, with_missed, token, then=arrived)

    def check_tokens(
        self, player: str, tokens: list[str], then: Callable[[dict[str, SignedOut]], None]
    ) -> None:
        """`then` gets those that no longer sign the player in, each with the reason."""

        def checked(found: list[Any]) -> None:
            pairs = zip(tokens, found, strict=True)
            then({token: _signed_out(*trouble) for token, trouble in pairs if trouble})

        self._call("check_tokens", player, tokens, then=checked)

    def set_silent(self, player: str, is_silent: bool) -> None:
        """A silent player counts as absent, though this node still gets their mail."""
        self._call("set_silent", player, is_silent)

    async def present(self, players: list[str]) -> dict[str, bool]:
        """Whether each player has a connection that answers, on any node."""
        return dict(zip(players, await self._call("present", players), strict=True))

    def leave(self, player: str) -> None:
        self._call("leave", player)


def _signed_out(cause: bytes, reason: bytes) -> SignedOut:
    texts = {
        b"revoked": "This device has been signed out.",
        b"deleted": "Your player no longer exists on this site.",
        b"banned": ban_notice(reason),
    }
    return SignedOut(cause=cause.decode(), text=texts[cause])


class WatcherStore:
    def __init__(self, batcher: Batcher, reader: Reader) -> None:
        self._call = batcher.call
        self._reader = reader

    def add(
        self, game: str, count: int, players: list[str], then: Callable[[Record | None], None]
    ) -> asyncio.Future[Any]:
        """`then` gets the game, or `None` if it is gone. Each later change comes as mail."""

        def added(data: bytes | None) -> None:
            then(self._reader.game(game, data) if data else None)

        return self._call("watch", game, count, players, then=added)

    def remove(self, game: str, count: int, players: list[str]) -> None:
        self._call("watch", game, -count, players)

    def count(self, game: str, then: Callable[[int], None]) -> None:
        """`then` gets the number of the game's watchers on all nodes."""
        self._call("count_watchers", game, then=then)
