"""Playing one game."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from noughts.bot._limits import within_limits
from noughts.bot._thinker import Thinker
from noughts.plugins import PluginError
from noughts.protocol import Refused
from noughts.sdk import Game

QUIET_TIME = 60.0


class Played(NamedTuple):
    """A game that is over. `failure` is why the bot resigned it, if it did."""

    game: Game
    failure: PluginError | None


class Playing:
    """A game that the bot has begun and not yet reported."""

    def __init__(self, game: Game, thinker: Thinker, on_quiet: Callable[[], object]) -> None:
        self.game, self.thinker, self._on_quiet = game, thinker, on_quiet
        self.is_quiet = False
        """No clock runs and the opponent has long been silent, so it may never end."""
        self.is_invited = False
        """The bot was started for this game, and waits however long it is quiet."""
        self.is_resigning = False

    @property
    def is_active(self) -> bool:
        return self.game.state.status != "over" and not self.is_quiet

    @property
    def is_against_the_computer(self) -> bool:
        return any(seat and seat.kind == "engine" for seat in self.game.state.seats)

    async def play(self) -> Played | None:
        """`None` if the game expired during a long break."""
        watching = asyncio.create_task(self._notice_quiet())
        try:
            return Played(self.game, await self._take_turns())
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            return None
        finally:
            watching.cancel()
            self.thinker.forget(self.game.id)

    async def resign(self) -> None:
        with suppress(Refused):  # It may have ended meanwhile.
            waiting = self.game.state.status == "waiting"
            await within_limits(self.game.abort if waiting else self.game.resign)

    async def _take_turns(self) -> PluginError | None:
        game = self.game
        async for state in game.turns():
            self.is_quiet = False
            try:
                reply = await self.thinker.answer(state)
            except PluginError as failure:
                await self.resign()
                await game.finished()
                return failure
            try:
                await within_limits(partial(game.move, *reply.move, seq=state.seq, note=reply.note))
            except Refused as refusal:
                if refusal.code not in ("stale", "game_over"):
                    raise
        return None

    async def _notice_quiet(self) -> None:
        while not self.is_invited:
            seq = self.game.state.seq
            await asyncio.sleep(QUIET_TIME)
            state = self.game.state
            is_timed = state.status == "playing" and state.clock is not None
            if state.seq == seq and not is_timed and not self.game.my_turn:
                self.is_quiet = True
                self._on_quiet()
