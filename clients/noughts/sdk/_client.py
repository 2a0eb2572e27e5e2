"""A signed-in player."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, Literal
from weakref import WeakSet

from noughts.protocol import Codec, NoughtsError, Refused, commands, replies
from noughts.protocol import events as wire
from noughts.protocol.commands import TimeControl
from noughts.sdk._errors import UnreadableReply
from noughts.sdk._feed import Connectivity, Feed
from noughts.sdk._game import Game, GameEvent
from noughts.sdk._games import Games
from noughts.sdk._link import Link
from noughts.sdk._lookups import Lookups
from noughts.sdk._reading import SkippedGame, read_reply


class Client(Lookups):
    """Get one from `connect`. A command that the server turns down raises `Refused`."""

    def __init__(
        self, urls: list[str], hello: commands.Hello, codec: Codec, patience: float
    ) -> None:
        self._link = Link(urls, hello, codec, patience, self._receive)
        self._games = Games(self)
        self._feeds: WeakSet[Feed] = WeakSet()
        self._subscriptions: dict[str, commands.Command] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def player(self) -> wire.Player:
        return self._link.signed_in.player

    @property
    def token(self) -> str:
        """Save this to be the same player next time. It is a secret."""
        return self._link.signed_in.token

    @property
    def connected(self) -> bool:
        return self._link.connected

    @property
    def games(self) -> list[Game]:
        """Your unfinished games."""
        return [game for game in self._games.followed.values() if game.seat is not None]

    async def request(self, command: commands.Command) -> dict[str, Any]:
        """Send any command and return its `ok`."""
        return await self._link.request(command)

    def events(self) -> AsyncIterator[wire.Model]:
        """Every event from now on, and `Connectivity` changes. Read it, or let it go."""
        return self._feed()

    async def rename(self, name: str) -> None:
        renamed = read_reply(replies.Renamed, await self.request(commands.Rename(name=name)))
        self._link.signed_in = self._link.signed_in.model_copy(update={"player": renamed.player})

    async def create(
        self,
        variant: str = "classic",
        opponent: Literal["friend", "engine", "self"] | None = None,
        *,
        engine: str | None = None,
        seat: int | Literal["random"] = 0,
        clock: TimeControl | None = None,
        private: bool = False,
    ) -> Game:
        """Start a game: against `engine` if one is named, and by default for a friend to join."""
        command = commands.Create(
            variant=variant,
            opponent=opponent or ("engine" if engine else "friend"),
            engine=engine,
            seat=seat,
            clock=clock,
            private=private,
        )
        return await self._opened(await self.request(command))

    async def join(self, invite: str) -> Game:
        """Accept an invite, given as its code or its link."""
        return await self._opened(await self.request(commands.Join(invite=invite)))

    async def watch(self, game: str) -> Game:
        """Open a game, your own or anyone's, by its id or its link."""
        opened = await self._opened(await self.request(commands.Watch(game=game)))
        self._games.follow(opened)
        return opened

    async def seek(
        self, *variants: str, clock: TimeControl | None = None, computer: bool = False
    ) -> Game:
        """Wait for a rated game, classic by default. Cancelling the call withdraws the seek."""
        command = commands.Seek(
            variants=list(variants or ["classic"]), clock=clock, computer=computer
        )
        earlier, feed = set(self._games.followed), self._feed(with_skipped=True)
        matched, arrived = None, set[str]()
        self._subscriptions["seek"] = command
        try:
            await self.request(command)
            async for event in feed:
                if isinstance(event, wire.SeekEnded):
                    if event.game is None:
                        raise Refused("forbidden", "The seek was withdrawn.")
                    matched = event.game
                elif isinstance(event, wire.Game) and self._is_new_match(event, earlier):
                    return await self._game(event.game)
                elif isinstance(event, wire.Game | SkippedGame):
                    arrived.add(event.game)
                elif isinstance(event, Connectivity) and event.connected:
                    await self.request(command)
                if matched and matched in arrived:  # It has an unknown mode, or cannot be read.
                    return await self._game(matched)
            raise AssertionError("a feed ends only by raising")
        except Refused as refusal:
            if refusal.game and refusal.game not in earlier:  # Matched while the link was down.
                return await self._game(refusal.game)
            raise
        except asyncio.CancelledError:
            self._spawn(self._withdraw(command))
            raise

    async def unseek(self) -> Game | None:
        """Withdraw your seek. Returns the game that it had already become, if it had."""
        game = read_reply(replies.MaybeGame, await self.request(commands.Unseek())).game
        if game is None:
            self._receive(wire.SeekEnded(game=None))  # For a call to `seek` that still waits.
        return await self._game(game) if game else None

    async def lobby(self, page: int = 1) -> AsyncGenerator[wire.Lobby, None]:
        """A page of the live public games, each time it changes. One page at a time."""
        async with self._subscribe(commands.WatchLobby(page=page), commands.UnwatchLobby()) as feed:
            async for event in feed:
                if isinstance(event, wire.Lobby) and event.page == page:
                    yield event

    async def tv(self) -> AsyncGenerator[Game, None]:
        """Each game that TV shows, as it comes on."""
        async with self._subscribe(commands.WatchTv(), commands.UnwatchTv()) as feed:
            coming = None
            async for event in feed:
                if isinstance(event, wire.Tv):
                    coming = event.game
                elif isinstance(event, wire.Game) and event.game == coming:
                    coming = None
                    yield self._games.of(event)

    def _feed(self, *, with_skipped: bool = False) -> Feed:
        feed = Feed(with_skipped)
        self._feeds.add(feed)
        if self._link.ended:
            feed.put(self._link.ended)
        return feed

    def _is_new_match(self, event: wire.Game, earlier: set[str]) -> bool:
        mine = any(seat and seat.id == self.player.id for seat in event.seats)
        return (
            mine
            and event.mode == "match"
            and event.status == "playing"
            and event.game not in earlier
        )

    async def _withdraw(self, seek: commands.Seek) -> None:
        if self._subscriptions.get("seek") is seek:
            await self.request(commands.Unseek())

    @asynccontextmanager
    async def _subscribe(
        self, start: commands.Command, stop: commands.Command
    ) -> AsyncIterator[AsyncIterator[wire.Model]]:
        feed = self.events()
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

    async def _opened(self, reply: dict[str, Any]) -> Game:
        opened = read_reply(replies.Opened, reply)
        game = await self._game(opened.game)
        game.invite = opened.invite or game.invite
        return game

    async def _game(self, game_id: str) -> Game:
        """The game with this id. If its state has not come, this asks for it."""
        if game := self._games.known.get(game_id):
            return game
        feed = self._feed(with_skipped=True)
        await self.request(commands.Watch(game=game_id))
        async for event in feed:
            if isinstance(event, wire.Game) and event.game == game_id:
                return self._games.of(event)
            if isinstance(event, SkippedGame) and event.game == game_id:
                raise UnreadableReply(f"The state of the game {game_id} cannot be read.")
        raise AssertionError("a feed ends only by raising")

    def _release(self, game: Game) -> None:
        self._games.release(game)

    def _receive(self, event: wire.Model) -> None:
        if isinstance(event, GameEvent):
            self._games.update(event)
        elif isinstance(event, wire.Tv):
            self._games.tune(event.game)
        elif isinstance(event, Connectivity) and event.connected:
            self._spawn(self._resume({game: game.state for game in self._games.to_resume()}))
            for command in self._subscriptions.values():
                if not isinstance(command, commands.Seek):
                    self._spawn(self.request(command))
        for feed in self._feeds:
            feed.put(event)

    async def _resume(self, held: dict[Game, wire.Game]) -> None:
        await self.request(commands.Ping())  # By its reply, `hello` has sent what it is going to.
        for game, state in held.items():
            if game.state is state:
                try:
                    await self.request(commands.Watch(game=game.id))
                except Refused as refusal:
                    self._games.fail(game, refusal)

    async def _run(self) -> None:
        try:
            await self._link.run()
        finally:
            if ended := self._link.ended:
                for game in list(self._games.known.values()):
                    self._games.fail(game, ended)
                for feed in self._feeds:
                    feed.put(ended)

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        if self._link.ended:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        with suppress(NoughtsError, asyncio.CancelledError):
            task.result()

    async def _close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._link.close()
