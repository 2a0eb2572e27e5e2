"""Players and watchers outside tournaments, who keep playing whatever happens to the servers."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from loadtest.chaos.players import CLOCK, VARIANTS, Players, unless
from noughts.sdk import Client, ConnectionLost, Game

_Habit = Callable[[], Awaitable[None]]


class Crowd:
    def __init__(self, players: Players, rng: random.Random) -> None:
        self._players = players
        self._rng = rng
        self._habits: list[_Habit] = []

    async def seat(self, tables: int) -> None:
        """Sign in enough for `tables` games: with friends, against the computer, and matchmade."""
        arrive = self._players.arrive
        for table in range(tables):
            host = await arrive()
            if table % 3 == 0:
                self._habits.append(partial(self._invite, host, await arrive()))
            elif table % 3 == 1:
                self._habits += [partial(self._seek, seeker) for seeker in (host, await arrive())]
            else:
                self._habits.append(partial(self._practise, host))
            if table % 5 == 0:
                self._habits.append(partial(self._watch, await arrive()))

    async def run(self) -> None:
        """Start one game after another at every table, until cancelled."""
        async with asyncio.TaskGroup() as group:
            for habit in self._habits:
                group.create_task(self._repeat(habit))

    async def _repeat(self, habit: _Habit) -> None:
        while True:
            # `create` is not sent again. If the game was made all the same, it is played.
            with suppress(ConnectionLost), unless("unavailable"):
                await habit()
            await self._players.think()

    async def _invite(self, host: Client, guest: Client) -> None:
        clock = self._rng.choice([None, CLOCK])
        game = await host.create(self._rng.choice(VARIANTS), clock=clock)
        both = game, await guest.join(game.invite or "")
        await asyncio.gather(*(side.finished() for side in both))
        await asyncio.gather(*map(_play_again, both))

    async def _seek(self, client: Client) -> None:
        variants = self._rng.sample(VARIANTS, 2)
        await (await client.seek(*variants, clock=CLOCK, computer=True)).finished()

    async def _practise(self, client: Client) -> None:
        game = await client.create(self._rng.choice(VARIANTS), engine="easy", seat="random")
        await game.finished()

    async def _watch(self, client: Client) -> None:
        if self._players.recent:
            await (await client.watch(self._rng.choice(self._players.recent))).finished()


async def _play_again(game: Game) -> None:
    with unless("forbidden"):  # The opponent has been cut off for longer than an offer waits.
        await (await game.rematch()).finished()
