"""Clients on the SDK that note all they are told, and play every game that is theirs."""

import asyncio
import random
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager

from loadtest.chaos.ledger import Ledger
from noughts.protocol import events
from noughts.sdk import Client, Game, Refused, TimeControl, connect

VARIANTS = ["classic", "classic", "misere", "wild", "four-in-a-row", "infinite", "morris"]
CLOCK = TimeControl(initial=600)
_THINK = 0.3


class Players:
    def __init__(
        self,
        addresses: list[str],
        rng: random.Random,
        ledger: Ledger,
        stack: AsyncExitStack,
        group: asyncio.TaskGroup,
    ) -> None:
        """`stack` closes the clients, and `group` holds their tasks."""
        self._addresses = addresses
        self._rng = rng
        self._ledger = ledger
        self._stack = stack
        self._group = group
        self._clients: list[Client] = []
        self._listeners: list[asyncio.Task[None]] = []
        self.recent: list[str] = []
        """The games that began last."""
        self.silent: set[tuple[str, str | None]] = set()
        """Each player who never moves in a tournament, with that tournament."""

    def connect(self) -> AbstractAsyncContextManager[Client]:
        """A new guest who does nothing by itself."""
        return connect(self._rng.sample(self._addresses, len(self._addresses)), patience=300)

    async def arrive(self) -> Client:
        """A new guest who stays, and plays."""
        client = await self._stack.enter_async_context(self.connect())
        self._listeners.append(self._group.create_task(self._listen(client, client.events())))
        self._clients.append(client)
        return client

    async def think(self) -> None:
        await asyncio.sleep(self._rng.uniform(0, _THINK))

    async def finish(self) -> None:
        """Return when every game is over."""
        for _ in range(2):  # The first round may still have paired two who were leaving.
            await asyncio.gather(*map(_tidy, self._clients))
        for task in self._listeners:
            task.cancel()

    async def _listen(self, client: Client, feed: AsyncIterator[events.Model]) -> None:
        revs: dict[str, int] = {}
        async for event in feed:
            if isinstance(event, events.Game):
                is_new = event.game not in revs
                self._ledger.told(client.player.id, event, revs)
                is_silent = (client.player.id, event.tournament) in self.silent
                for game in client.games if is_new and not is_silent else ():
                    if game.id == event.game:
                        self.recent = [*self.recent[-50:], game.id]
                        self._group.create_task(self._play(game))

    async def _play(self, game: Game) -> None:
        async for state in game.turns():
            await self.think()
            move = self._rng.choice(state.legal)
            with unless("stale", "game_over"):  # The opponent has run out of time to return.
                await game.move(*move, seq=state.seq)
                self._ledger.acknowledged.append((game.id, len(state.history), move))


async def _tidy(client: Client) -> None:
    await client.unseek()
    for game in client.games:
        if game.state.status == "waiting":
            with unless("forbidden"):  # Joined in the meantime.
                await game.abort()
        await game.finished()


@contextmanager
def unless(*codes: str) -> Iterator[None]:
    """Ignore a refusal with one of these codes."""
    try:
        yield
    except Refused as refusal:
        if refusal.code not in codes:
            raise
