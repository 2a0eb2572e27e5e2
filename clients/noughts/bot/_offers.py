"""Answering offers of a rematch."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from weakref import WeakKeyDictionary

from noughts.bot._limits import within_limits
from noughts.protocol import NoughtsError, Refused, commands
from noughts.sdk import Client, Game

_DECLINE_TIME = 5


class Offers:
    """Declines while the bot plays. Otherwise an offer stands until the bot calls `accept`."""

    def __init__(self, client: Client, variants: Collection[str]) -> None:
        self._client, self._variants = client, variants
        self._changed = asyncio.Event()
        self._declined: WeakKeyDictionary[Game, int] = WeakKeyDictionary()
        """The `rev` at which each offer was declined, so that a refusal is not tried in a loop."""

    async def listen(self) -> None:
        """Run this beside the bot's games."""
        feed = self._client.events()
        with suppress(NoughtsError):  # The bot's own next command reports a closed client.
            while True:
                playing = any(game.state.status == "playing" for game in self._client.games)
                for game in self._unanswered():
                    if playing or game.state.variant not in self._variants:
                        await self._decline(game)
                self._changed.set()
                await anext(feed)

    async def wait(self) -> None:
        """Wait until there is an offer that the bot could accept."""
        while not self._playable():
            self._changed.clear()
            await self._changed.wait()

    async def accept(self) -> None:
        """Accept the oldest offer, if any. Its game is then among the client's."""
        for game in self._playable()[:1]:
            try:
                reply = await self._client.request(commands.Rematch(game=game.id))
            except Refused:  # Its maker has left, or has too many games.
                reply = {}
            if not reply.get("game"):  # Or they withdrew it, which made ours a new offer.
                await self._decline(game)

    async def decline_all(self) -> None:
        await asyncio.gather(*map(self._decline, self._unanswered()))

    def _unanswered(self) -> list[Game]:
        return [game for game in self._client.offers if self._declined.get(game) != game.state.rev]

    def _playable(self) -> list[Game]:
        return [game for game in self._unanswered() if game.state.variant in self._variants]

    async def _decline(self, game: Game) -> None:
        self._declined[game] = game.state.rev
        # A bot outwaits any outage, but an offer does not outlast one.
        with suppress(Refused, TimeoutError):
            async with asyncio.timeout(_DECLINE_TIME):
                await within_limits(game.decline_rematch)
