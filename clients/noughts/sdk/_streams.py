"""The subscriptions: the lobby, TV and the site's activity."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Literal

from noughts.protocol import commands, events, replies
from noughts.sdk._feed import Feed
from noughts.sdk._game import Game
from noughts.sdk._games import Games
from noughts.sdk._reading import read_reply


class Streams(ABC):
    _games: Games
    _subscriptions: dict[str, commands.Command]
    """The commands to send again after a break, by their type."""

    @abstractmethod
    async def request(self, command: commands.Command) -> dict[str, Any]: ...

    @abstractmethod
    def _feed(self, *, with_skipped: bool = False) -> Feed: ...

    @abstractmethod
    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None: ...

    async def lobby(
        self,
        page: int = 1,
        *,
        variant: str | None = None,
        kind: Literal["people", "ais"] | None = None,
    ) -> AsyncGenerator[events.Lobby, None]:
        """A page of the live public games, each time it changes. One page at a time."""
        start = commands.WatchLobby(page=page, variant=variant, kind=kind)
        async with self._subscribe(start, commands.UnwatchLobby()) as feed:
            feed.skip_to_last(events.Lobby)  # Those before it may be of an earlier filter.
            async for event in feed:
                is_current = self._subscriptions.get(start.type) == start
                if isinstance(event, events.Lobby) and event.page == page and is_current:
                    yield event

    async def tv(self, variant: str | None = None) -> AsyncGenerator[Game, None]:
        """Each game that TV shows, of any variant or of one, as it comes on."""
        async with self._subscribe(commands.WatchTv(variant=variant), commands.UnwatchTv()) as feed:
            coming = None
            async for event in feed:
                if isinstance(event, events.Tv):
                    coming = event.game
                elif isinstance(event, events.Game) and event.game == coming:
                    coming = None
                    yield self._games.of(event)

    async def next_tv(self, game: Game) -> bool:
        """Have `tv()` leave `game` for another. Returns False if there is no other."""
        reply = await self.request(commands.NextTv(game=game.id))
        return read_reply(replies.MaybeGame, reply).game is not None

    async def activity(self) -> AsyncGenerator[events.Activity, None]:
        """How many are online and playing, and who is waiting: now, and each time it changes."""
        async with self._subscribe(commands.WatchActivity(), commands.UnwatchActivity()) as feed:
            async for event in feed:
                if isinstance(event, events.Activity):
                    yield event

    @asynccontextmanager
    async def _subscribe(
        self, start: commands.Command, stop: commands.Command
    ) -> AsyncIterator[Feed]:
        feed = self._feed()
        self._subscriptions[start.type] = start
        try:
            await self.request(start)
            yield feed
        finally:
            if self._subscriptions.get(start.type) is start:
                del self._subscriptions[start.type]
                self._spawn(self._unsubscribe(start.type, stop))

    async def _unsubscribe(self, name: str, stop: commands.Command) -> None:
        if name not in self._subscriptions:
            await self.request(stop)
