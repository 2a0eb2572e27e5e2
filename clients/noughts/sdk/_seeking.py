"""Finding an opponent for a rated game."""

import asyncio
from abc import abstractmethod
from typing import Any

from noughts.protocol import Refused, commands, replies
from noughts.protocol import events as wire
from noughts.protocol.commands import TimeControl
from noughts.sdk._feed import Connectivity
from noughts.sdk._game import Game
from noughts.sdk._reading import SkippedGame, read_reply
from noughts.sdk._streams import Streams


class Seeking(Streams):
    """A seek is a subscription too: it ends with its connection, and is renewed after a break."""

    @property
    @abstractmethod
    def player(self) -> wire.Player: ...

    @abstractmethod
    async def _game(self, game_id: str) -> Game: ...

    @abstractmethod
    async def _opened(self, reply: dict[str, Any]) -> Game: ...

    @abstractmethod
    def _receive(self, event: wire.Model) -> None: ...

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

    async def accept_seek(self, seeker: wire.Seeker, variant: str | None = None) -> Game:
        """Start a rated game against one of `activity()`'s seekers, by default in their first."""
        clock = TimeControl(initial=seeker.initial, increment=seeker.increment)
        command = commands.AcceptSeek(
            player=seeker.player.id, variant=variant or seeker.variants[0], clock=clock
        )
        earlier = set(self._games.followed)
        try:
            return await self._opened(await self.request(command))
        except Refused as refusal:
            if refusal.game and refusal.game not in earlier:  # It was sent again after a break.
                return await self._game(refusal.game)
            raise

    def _is_new_match(self, event: wire.Game, earlier: set[str]) -> bool:
        mine = any(seat and seat.id == self.player.id for seat in event.seats)
        return (
            mine
            and event.mode == "match"
            and event.status == "playing"
            and event.tournament is None
            and event.challenged is None
            and event.game not in earlier
        )

    async def _withdraw(self, seek: commands.Seek) -> None:
        if self._subscriptions.get("seek") is seek:
            await self.request(commands.Unseek())
