"""A connection to a realm, with its player and their games."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Coroutine
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any, Literal
from weakref import WeakSet

from noughts.protocol import Codec, NoughtsError, Refused, commands, replies
from noughts.protocol import events as wire
from noughts.protocol.commands import TimeControl
from noughts.sdk._account import Account
from noughts.sdk._challenges import Challenges
from noughts.sdk._credentials import Credentials
from noughts.sdk._errors import UnreadableReply
from noughts.sdk._feed import Connectivity, Feed
from noughts.sdk._game import Game, GameEvent
from noughts.sdk._games import Games
from noughts.sdk._link import Link
from noughts.sdk._reading import SkippedGame, read_reply
from noughts.sdk._seeking import Seeking
from noughts.sdk._tournaments import Tournaments

_MISSED_KEPT = 50


class Client(Account, Seeking, Challenges, Tournaments):
    """Get one from `connect`. A command that the server turns down raises `Refused`."""

    def __init__(
        self, addresses: list[str], credentials: Credentials, codec: Codec, patience: float
    ) -> None:
        Challenges.__init__(self)
        Tournaments.__init__(self)
        self._credentials = credentials
        self._link = Link(
            addresses, credentials, codec, patience, self._receive, self._change_player
        )
        self._games = Games(self)
        self._feeds: WeakSet[Feed] = WeakSet()
        self._subscriptions = {}
        self._missed: deque[wire.Summary] = deque(maxlen=_MISSED_KEPT)
        self._reconnected_at = -inf
        self._announced: tuple[wire.Announcement, float] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def connected(self) -> bool:
        return self._link.connected

    @property
    def announcement(self) -> wire.Announcement | None:
        """The operator's message to everyone, for as long as it lasts."""
        if self._announced is None:
            return None
        event, since = self._announced
        return event if event.text and monotonic() - since < event.seconds else None

    @property
    def offers(self) -> list[Game]:
        """Your finished games in which the opponent is asking for a rematch."""
        return list(self._games.offered.values())

    @property
    def missed(self) -> list[wire.Summary]:
        """Your games that ended while you had no connection, oldest first. The last 50."""
        return list(self._missed)

    async def request(self, command: commands.Command) -> dict[str, Any]:
        """Send any command and return its `ok`."""
        return await self._link.request(command)

    def events(self) -> AsyncIterator[wire.Model]:
        """Every event from now on, and `Connectivity` changes. Read it, or let it go."""
        return self._feed()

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

    def _feed(self, *, with_skipped: bool = False) -> Feed:
        feed = Feed(with_skipped)
        self._feeds.add(feed)
        if self._link.ended:
            feed.put(self._link.ended)
        return feed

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
            self._link.heartbeat.set_pace(on_the_clock=bool(self._games.timed))
        elif isinstance(event, wire.Renamed):
            self._set_player(event.player)
        elif isinstance(event, wire.Tv):
            self._games.tune(event.game)
        elif isinstance(event, wire.Announcement):
            self._announced = event, monotonic()
        elif isinstance(event, Connectivity) and event.connected:
            self._reconnected_at = monotonic()
            self._announced = None  # The server sends it again if it still stands.
            self._add_missed()
            self._renew()
        self._note_challenges(event)
        self._note_tournaments(event)
        for feed in self._feeds:
            feed.put(event)

    def _change_player(self) -> None:
        if self.signed_in:
            self._add_missed()
            return
        error = Refused("not_signed_in", "You have signed out.")
        self._games.disown(error)
        self._fail_entries(error)
        self._missed.clear()
        self._challenges.clear()
        self._link.heartbeat.set_pace(on_the_clock=False)
        if self._subscriptions.pop("seek", None):
            self._receive(wire.SeekEnded(game=None))  # For a call to `seek` that still waits.
        self._renew()

    def _add_missed(self) -> None:
        self._missed += self._present().missed if self.signed_in else ()

    def _renew(self) -> None:
        """Ask again for all that was being followed, which the server has forgotten."""
        held = self._games.resume(self._present().games if self.signed_in else ())
        self._spawn(self._resume({game: game.state for game in held}))
        for command in self._subscriptions.values():
            if not isinstance(command, commands.Seek):
                self._spawn(self.request(command))
        self._renew_tournaments()

    async def _resume(self, held: dict[Game, wire.Game]) -> None:
        await self.request(commands.Ping())  # By its reply, `hello` has sent what it is going to.
        for game, state in held.items():
            if game.state is state:
                try:
                    await self.request(commands.Watch(game=game.id))
                except Refused as refusal:
                    self._games.fail(game, refusal)

    async def _open(self) -> None:
        await self._link.open()
        self._add_missed()
        self._spawn(self._run())

    async def _run(self) -> None:
        try:
            await self._link.run()
        finally:
            if ended := self._link.ended:
                for game in list(self._games.known.values()):
                    self._games.fail(game, ended)
                self._fail_tournaments(ended)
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
