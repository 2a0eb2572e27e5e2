"""Seeking and playing, game after game. The SDK does the reconnecting."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from noughts.bot._thinker import Thinker
from noughts.plugins import PluginError
from noughts.protocol import Refused
from noughts.sdk import Client, Game, TimeControl

_T = TypeVar("_T")
_RATE_PAUSE = 0.2


class Played(NamedTuple):
    """A game that is over. `failure` is why the bot resigned it, if it did."""

    game: Game
    failure: str | None


class Bot:
    def __init__(
        self, client: Client, thinker: Thinker, variants: Sequence[str], clock: TimeControl | None
    ) -> None:
        self._client, self._thinker = client, thinker
        self._variants, self._clock = list(variants), clock

    async def games(self) -> AsyncIterator[Played]:
        """Finish any game that is under way, and then seek another each time that one is taken."""
        while True:
            game = await self._next_game()
            try:
                failure = await self._play(game)
            except Refused as refusal:
                if refusal.code != "not_found":  # It expired during a long break.
                    raise
            else:
                yield Played(game, failure)

    async def _next_game(self) -> Game:
        for game in self._client.games:
            if game.state.status == "playing":
                return game
        # Of two equally good pairings the server takes the first, so each variant has its turn.
        self._variants.append(self._variants.pop(0))
        seek = partial(self._client.seek, *self._variants, clock=self._clock, computer=True)
        try:
            return await _within_limits(seek)
        except Refused as refusal:
            if refusal.game is None:
                raise
            return await self._client.watch(refusal.game)

    async def _play(self, game: Game) -> str | None:
        async for state in game.turns():
            try:
                move = await self._thinker.answer(state)
            except PluginError as failure:
                with suppress(Refused):  # It may have ended meanwhile.
                    await _within_limits(game.resign)
                await game.finished()
                return str(failure)
            try:
                await _within_limits(partial(game.move, *move, seq=state.seq))
            except Refused as refusal:
                if refusal.code not in ("stale", "game_over"):
                    raise
        return None


async def _within_limits(command: Callable[[], Awaitable[_T]]) -> _T:
    """Two quick bots can play faster than a server lets one connection send."""
    while True:
        try:
            return await command()
        except Refused as refusal:
            if refusal.code != "rate_limited":
                raise
        await asyncio.sleep(_RATE_PAUSE)
