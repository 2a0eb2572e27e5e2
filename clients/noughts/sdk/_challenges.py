"""Challenging a player, and being challenged."""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from typing import Any, Literal

from noughts.protocol import Refused, commands, events
from noughts.protocol.commands import TimeControl
from noughts.sdk._feed import Connectivity, Feed
from noughts.sdk._game import Game
from noughts.sdk._notes import reason_text
from noughts.sdk._streams import Streams

_ENDING_TIME = 3
_ENDINGS = {
    "declined": "{name} declined the challenge.",
    "withdrawn": "The challenge was withdrawn.",
    "left": "The challenge ended because a player left.",
    "expired": "{name} did not answer the challenge in time.",
}


class Challenges(Streams):
    def __init__(self) -> None:
        self._challenges: dict[str, events.Challenge] = {}
        """The open ones to this player, by game."""
        self._creating: set[asyncio.Task[Game]] = set()

    @property
    @abstractmethod
    def player(self) -> events.Player: ...

    @abstractmethod
    async def _opened(self, reply: dict[str, Any]) -> Game: ...

    @property
    def challenges(self) -> list[events.Challenge]:
        """The open challenges to you, oldest first."""
        return list(self._challenges.values())

    async def challenge(
        self,
        player: str,
        variant: str = "classic",
        *,
        rated: bool = False,
        clock: TimeControl | None = None,
        seat: int | Literal["random"] = "random",
        private: bool = False,
    ) -> Game:
        """Challenge a player, by id or link, and wait for the game. Cancelling withdraws it.

        Raises `Refused` if the challenge is declined or lapses.
        """
        command = commands.Create(
            variant=variant, player=player, rated=rated, clock=clock, seat=seat, private=private
        )
        feed = self._feed()
        creating = asyncio.create_task(self._create(command))
        self._creating.add(creating)
        creating.add_done_callback(self._creating.discard)
        try:
            game = await asyncio.shield(creating)
            state = await game.until(lambda state: state.status != "waiting")
        except asyncio.CancelledError:
            self._spawn(self._withdraw_challenge(creating))
            raise
        if state.status == "over" and None in state.seats:
            raise Refused("forbidden", await _why_it_ended(game, feed), game.id)
        return game

    async def incoming_challenges(self) -> AsyncGenerator[events.Challenge, None]:
        """Each challenge to you, once, beginning with those that are open now."""
        feed, given = self._feed(), set[str]()
        while True:
            if fresh := next((c for c in self.challenges if c.game not in given), None):
                given.add(fresh.game)
                yield fresh
            elif isinstance(event := await anext(feed), events.Challenge) and _has_ended(event):
                given.discard(event.game)

    async def accept_challenge(self, challenge: events.Challenge) -> Game:
        """Start its game. Raises `Refused` if it is no longer open."""
        if challenge.invite is None:
            raise Refused("forbidden", "This challenge cannot be accepted.", challenge.game)
        game = await self._opened(await self.request(commands.Join(invite=challenge.invite)))
        self._challenges.pop(challenge.game, None)
        return game

    async def decline_challenge(
        self, challenge: events.Challenge, reason: str | None = None
    ) -> None:
        """A bot's `reason` is shown to the challenger. One that is too long is cut."""
        await self.request(commands.Decline(game=challenge.game, reason=reason_text(reason)))
        self._challenges.pop(challenge.game, None)

    async def set_challenges(self, accept: bool, variants: Sequence[str] | None = None) -> None:
        """Turn challenges to you on or off. A bot that names its `variants` is among `bots()`."""
        names = [variants] if isinstance(variants, str) else variants
        listed = None if names is None else list(names)
        await self.request(commands.SetChallenges(accept=accept, variants=listed))

    def _note_challenges(self, event: events.Model) -> None:
        if isinstance(event, events.Challenge):
            if event.status == "open" and event.player.id == self.player.id:
                self._challenges[event.game] = event
            else:
                self._challenges.pop(event.game, None)
        elif isinstance(event, Connectivity) and event.connected:
            self._challenges.clear()  # The server sends again those that still stand.

    async def _create(self, command: commands.Create) -> Game:
        return await self._opened(await self.request(command))

    async def _withdraw_challenge(self, creating: asyncio.Task[Game]) -> None:
        game = await creating
        if game.state.status == "waiting":
            await self.request(commands.Abort(game=game.id))


def _has_ended(challenge: events.Challenge) -> bool:
    return challenge.status != "open"


async def _why_it_ended(game: Game, feed: Feed) -> str:
    with suppress(TimeoutError):  # No event comes for one that ended during a break.
        async with asyncio.timeout(_ENDING_TIME):
            async for event in feed:
                if not isinstance(event, events.Challenge):
                    continue
                if event.game == game.id and _has_ended(event):
                    text = _ENDINGS.get(event.status, "The challenge has ended.")
                    return f"{text.format(name=event.player.name)} {event.reason or ''}".strip()
    return "The challenge has ended."
