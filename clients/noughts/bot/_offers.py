"""Challenges and offers of a rematch, which a bot answers alike."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

from noughts.bot._limits import within_limits
from noughts.protocol import Refused, commands, events
from noughts.sdk import Client, Game

_DECLINE_TIME = 5


class Offer(NamedTuple):
    """`source` is a challenge, or the finished game in which a rematch is asked for."""

    key: Hashable
    source: events.Challenge | Game
    variant: str
    since: float


class Offers:
    """Each is answered once, so that a refusal is not tried in a loop."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._open: dict[Hashable, Offer] = {}
        self._answered: set[Hashable] = set()
        self._accepting: events.Challenge | Game | None = None

    def unanswered(self) -> list[Offer]:
        """Oldest first."""
        now = monotonic()
        found = [Offer((g.id, g.state.rev), g, g.state.variant, now) for g in self._client.offers]
        found += [Offer(c.game, c, c.variant, now) for c in self._client.challenges]
        self._open = {offer.key: self._open.get(offer.key, offer) for offer in found}
        self._answered.intersection_update(self._open)
        offers = (offer for offer in self._open.values() if offer.key not in self._answered)
        waiting = (offer for offer in offers if offer.source is not self._accepting)
        return sorted(waiting, key=lambda offer: offer.since)

    async def accept(self, offer: Offer) -> Game | None:
        """Its game, or `None` if its maker has left, has withdrawn it or has too many games."""
        self._answered.add(offer.key)
        self._accepting = source = offer.source
        reason = None
        try:
            if isinstance(source, events.Challenge):
                return await within_limits(partial(self._client.accept_challenge, source))
            reply = await self._client.request(commands.Rematch(game=source.id))
            if game := reply.get("game"):
                return await within_limits(partial(self._client.watch, game))
        except Refused:
            reason = "The game could not be started."
        finally:
            self._accepting = None
        await self._decline(offer, reason)  # If theirs was withdrawn, ours became a new offer.
        return None

    async def decline(self, reasons: dict[Hashable, str]) -> None:
        """Decline the offers with these keys."""
        self._answered.update(reasons)
        await asyncio.gather(*(self._decline(self._open[key], why) for key, why in reasons.items()))

    async def _decline(self, offer: Offer, reason: str | None) -> None:
        if isinstance(offer.source, events.Challenge):
            decline = partial(self._client.decline_challenge, offer.source, reason)
        else:
            decline = partial(offer.source.decline_rematch, reason)
        # A bot outwaits any outage, but an offer does not outlast one.
        with suppress(Refused, TimeoutError):
            async with asyncio.timeout(_DECLINE_TIME):
                await within_limits(decline)
