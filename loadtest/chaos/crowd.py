"""Players and watchers on the SDK, who keep playing whatever happens to the servers."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial

from loadtest.chaos.ledger import Ledger
from noughts.protocol import events
from noughts.sdk import Client, ConnectionLost, Game, Refused, TimeControl, connect

_VARIANTS = ["classic", "classic", "misere", "wild", "four-in-a-row"]
_CLOCK = TimeControl(initial=600)
_THINK = 0.3


class Crowd:
    def __init__(self, addresses: list[str], rng: random.Random, ledger: Ledger) -> None:
        self._addresses = addresses
        self._rng = rng
        self._ledger = ledger
        self._closing = asyncio.Event()
        self._live: list[str] = []
        self.seated = asyncio.Event()

    def wind_down(self) -> None:
        """Start no more games. `run` returns when those in progress are over."""
        self._closing.set()

    async def run(self, tables: int) -> None:
        """Keep `tables` games going: between friends, against the computer, and matchmade."""
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
            clients: list[Client] = []
            listeners: list[asyncio.Task[None]] = []

            async def arrive() -> Client:
                order = self._rng.sample(self._addresses, len(self._addresses))
                client = await stack.enter_async_context(connect(order, patience=300))
                listeners.append(group.create_task(self._listen(client, client.events(), group)))
                clients.append(client)
                return client

            habits: list[Callable[[], Awaitable[None]]] = []
            for table in range(tables):
                host = await arrive()
                if table % 3 == 0:
                    habits.append(partial(self._invite, host, await arrive()))
                elif table % 3 == 1:
                    habits += [partial(self._seek, seeker) for seeker in (host, await arrive())]
                else:
                    habits.append(partial(self._practise, host))
                if table % 5 == 0:
                    habits.append(partial(self._watch, await arrive()))
            self.seated.set()
            repeats = [group.create_task(self._repeat(habit)) for habit in habits]
            await self._closing.wait()
            for task in repeats:
                task.cancel()
            for _ in range(2):  # The first round may still have paired two who were leaving.
                await asyncio.gather(*map(_tidy, clients))
            for task in listeners:
                task.cancel()

    async def _listen(
        self, client: Client, feed: AsyncIterator[events.Model], group: asyncio.TaskGroup
    ) -> None:
        """Note all that the client is told, and play every game that turns out to be theirs."""
        revs: dict[str, int] = {}
        async for event in feed:
            if isinstance(event, events.Game):
                is_new = event.game not in revs
                self._ledger.told(event, revs)
                for game in client.games if is_new else ():
                    if game.id == event.game:
                        self._live = [*self._live[-50:], game.id]
                        group.create_task(self._play(game))

    async def _play(self, game: Game) -> None:
        async for state in game.turns():
            await asyncio.sleep(self._rng.uniform(0, _THINK))
            move = self._rng.choice(state.legal)
            with _unless("stale", "game_over"):  # The opponent has run out of time to return.
                await game.move(*move, seq=state.seq)
                self._ledger.acknowledged.append((game.id, len(state.history), move))

    async def _repeat(self, habit: Callable[[], Awaitable[None]]) -> None:
        while True:
            # `create` is not sent again. If the game was made all the same, it is played.
            with suppress(ConnectionLost), _unless("unavailable"):
                await habit()
            await asyncio.sleep(self._rng.uniform(0, _THINK))

    async def _invite(self, host: Client, guest: Client) -> None:
        clock = self._rng.choice([None, _CLOCK])
        game = await host.create(self._rng.choice(_VARIANTS), clock=clock)
        both = game, await guest.join(game.invite or "")
        await asyncio.gather(*(side.finished() for side in both))
        await asyncio.gather(*map(_play_again, both))

    async def _seek(self, client: Client) -> None:
        variants = self._rng.sample(_VARIANTS, 2)
        await (await client.seek(*variants, clock=_CLOCK, computer=True)).finished()

    async def _practise(self, client: Client) -> None:
        game = await client.create(self._rng.choice(_VARIANTS), engine="easy", seat="random")
        await game.finished()

    async def _watch(self, client: Client) -> None:
        if self._live:
            await (await client.watch(self._rng.choice(self._live))).finished()


async def _play_again(game: Game) -> None:
    with _unless("forbidden"):  # The opponent has been cut off for longer than an offer waits.
        await (await game.rematch()).finished()


async def _tidy(client: Client) -> None:
    await client.unseek()
    for game in client.games:
        if game.state.status == "waiting":
            with _unless("forbidden"):  # Joined in the meantime.
                await game.abort()
        await game.finished()


@contextmanager
def _unless(*codes: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.code not in codes:
            raise
