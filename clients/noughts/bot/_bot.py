"""Seeking and playing, game after game. The SDK does the reconnecting."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from noughts.bot._limits import within_limits
from noughts.bot._offers import Offers
from noughts.bot._thinker import Thinker
from noughts.plugins import PluginError
from noughts.protocol import Refused
from noughts.sdk import Client, Game, TimeControl

_RETRY_PAUSE = 1.0


class Played(NamedTuple):
    """A game that is over. `failure` is why the bot resigned it, if it did."""

    game: Game
    failure: PluginError | None


class Bot:
    def __init__(
        self, client: Client, thinker: Thinker, variants: Sequence[str], clock: TimeControl | None
    ) -> None:
        self._client, self._thinker = client, thinker
        self._variants, self._clock = list(variants), clock
        self._offers = Offers(client, self._variants)
        self._revised = asyncio.Event()

    def seek_in(self, variants: Sequence[str]) -> None:
        """Seek these from now on. With none, the bot waits. A game under way is finished."""
        self._variants[:] = variants
        self._revised.set()

    async def games(self) -> AsyncGenerator[Played, None]:
        """Finish any game that is under way, and then find another each time that one is taken.

        Close it to decline the offers of a rematch that still stand.
        """
        listening = asyncio.create_task(self._offers.listen())
        try:
            while True:
                game = await self._next_game()
                try:
                    failure = await self._play(game)
                except Refused as refusal:
                    if refusal.code != "not_found":  # It expired during a long break.
                        raise
                else:
                    yield Played(game, failure)
        except GeneratorExit:
            await self._offers.decline_all()
            raise
        finally:
            listening.cancel()

    async def _next_game(self) -> Game:
        while True:
            if not self._under_way():
                # Each time, because a failure replaces the worker and its imports with it.
                await self._thinker.prepare(list(self._variants))
            if not self._under_way():
                await self._offers.accept()
            if game := self._under_way() or await self._seek_until_interrupted():
                return game

    def _under_way(self) -> Game | None:
        return next((game for game in self._client.games if game.state.status == "playing"), None)

    async def _seek_until_interrupted(self) -> Game | None:
        """The game that the seek became, or `None` if an offer or other variants came first."""
        self._revised.clear()
        seeking = asyncio.create_task(self._seek())
        offered = asyncio.create_task(self._offers.wait())
        revised = asyncio.create_task(self._revised.wait())
        try:
            await asyncio.wait([seeking, offered, revised], return_when=asyncio.FIRST_COMPLETED)
            if seeking.done():
                return seeking.result()
        finally:
            for task in (seeking, offered, revised):
                task.cancel()
        # The seek must be gone before the offer is accepted, or the bot could get two games.
        return await within_limits(self._client.unseek)

    async def _seek(self) -> Game | None:
        if not self._variants:
            await self._revised.wait()
            return None
        # Of two equally good pairings the server takes the first, so each variant has its turn.
        self._variants.append(self._variants.pop(0))
        seek = partial(self._client.seek, *self._variants, clock=self._clock, computer=True)
        try:
            return await within_limits(seek)
        except Refused as refusal:
            if refusal.game is not None:
                return await self._client.watch(refusal.game)
            if refusal.code != "not_found":
                raise
        await asyncio.sleep(_RETRY_PAUSE)  # A variant has just gone, and `seek_in` is to follow.
        return None

    async def _play(self, game: Game) -> PluginError | None:
        try:
            return await self._take_turns(game)
        finally:
            self._thinker.forget(game.id)

    async def _take_turns(self, game: Game) -> PluginError | None:
        async for state in game.turns():
            try:
                reply = await self._thinker.answer(state)
            except PluginError as failure:
                with suppress(Refused):  # It may have ended meanwhile.
                    await within_limits(game.resign)
                await game.finished()
                return failure
            try:
                await within_limits(partial(game.move, *reply.move, seq=state.seq, note=reply.note))
            except Refused as refusal:
                if refusal.code not in ("stale", "game_over"):
                    raise
        return None
