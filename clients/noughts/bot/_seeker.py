"""Seeking a rated game."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from noughts.bot._limits import within_limits
from noughts.bot._plan import Plan
from noughts.protocol import Refused
from noughts.sdk import Client, Game

_RETRY_PAUSE = 1.0


class Seeker:
    def __init__(self, client: Client, plan: Plan) -> None:
        self._client, self._plan = client, plan
        self._matched: Game | None = None
        """A server gives a player one matchmade game at a time."""
        self._seeks = 0

    @property
    def may_seek(self) -> bool:
        is_wanted = self._plan.seeks and bool(self._plan.variants)
        return is_wanted and self._matched not in self._client.games

    async def seek(self, interruption: Callable[[], Awaitable[object]]) -> Game | None:
        """The game that the seek became, or `None` if `interruption` returned first."""
        seeking = asyncio.create_task(self._seek())
        interrupted = asyncio.ensure_future(interruption())
        try:
            await asyncio.wait([seeking, interrupted], return_when=asyncio.FIRST_COMPLETED)
            is_found = seeking.done()
        finally:
            seeking.cancel()
            interrupted.cancel()
        # The seek must be gone before an offer is accepted, or the bot could get a game too many.
        self._matched = seeking.result() if is_found else await within_limits(self._client.unseek)
        return self._matched

    async def _seek(self) -> Game | None:
        # Of two equally good pairings the server takes the first, so each variant has its turn.
        self._seeks += 1
        first = self._seeks % max(1, len(self._plan.variants))
        variants = self._plan.variants[first:] + self._plan.variants[:first]
        if not variants:
            return None
        seek = partial(self._client.seek, *variants, clock=self._plan.clock, computer=True)
        try:
            return await within_limits(seek)
        except Refused as refusal:
            if refusal.game is not None:
                return await self._client.watch(refusal.game)
            if refusal.code != "not_found":
                raise
        await asyncio.sleep(_RETRY_PAUSE)  # A variant has just gone, and the plan is to follow.
        return None
