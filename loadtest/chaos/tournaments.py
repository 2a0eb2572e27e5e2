"""Three organisers who each hold one tournament after another, with entrants who come and go."""

import asyncio
import itertools
import random
import time
from contextlib import suppress

from loadtest.chaos.ledger import Ledger, TournamentLog
from loadtest.chaos.players import CLOCK, Players, unless
from noughts.protocol import events
from noughts.sdk import Client, ConnectionLost, Tournament

FORMATS: tuple[events.Format, ...] = ("arena", "swiss", "round-robin")
_VARIANTS = ["classic", "misere", "wild", "morris"]
_HABITS = ["pauses", "leaves", "is late", "never moves", "is removed"]
_ENGINE = "easy"
_ARENA_SECONDS = 12
_MOMENT = 6
"""What an entrant or an organiser does unasked comes within so many seconds of the start."""


class Tournaments:
    def __init__(self, players: Players, rng: random.Random, ledger: Ledger) -> None:
        self._players = players
        self._rng = rng
        self._ledger = ledger
        self._clubs: list[list[Client]] = []
        """Each organiser, followed by those who may enter their tournaments."""
        self._is_closing = False

    async def seat(self, size: int) -> None:
        """Sign in `size` entrants for each organiser. One of them enters with all three."""
        shared = await self._players.arrive()
        for _ in FORMATS:
            self._clubs.append([*[await self._players.arrive() for _ in range(size)], shared])

    def wind_down(self) -> None:
        """Make no more. `run` returns when those in progress have ended by themselves."""
        self._is_closing = True

    async def run(self, patience: float) -> None:
        """A tournament that lasts over `patience` seconds is left for the checker to report."""

        async def organise(first: int, organiser: Client, *members: Client) -> None:
            for number in itertools.count(first):
                tournament = await self._create(organiser, number)
                log = TournamentLog(tournament.state, joined={f"engine:{_ENGINE}"})
                self._ledger.tournaments.append(log)
                with suppress(TimeoutError):
                    async with asyncio.timeout(patience):
                        await self._hold(tournament, log, list(members), number % 5 == 4)
                log.shown = tournament.state
                await tournament.unwatch()
                if self._is_closing:
                    return

        async with asyncio.TaskGroup() as group:
            for first, club in enumerate(self._clubs):
                group.create_task(organise(first, *club))

    async def _create(self, organiser: Client, number: int) -> Tournament:
        format = FORMATS[number % len(FORMATS)]
        while True:
            with suppress(ConnectionLost), unless("unavailable"):
                # `create_tournament` is not sent again, and may have taken effect all the same.
                for stray in (await organiser.tournaments()).own:
                    if stray.status != "over":
                        await (await organiser.watch_tournament(stray.tournament)).end()
                return await organiser.create_tournament(
                    f"Chaos {number}",
                    format,
                    self._rng.choice(_VARIANTS),
                    clock=CLOCK,
                    minutes=_ARENA_SECONDS / 60 if format == "arena" else None,
                    rounds=3 if format == "swiss" else None,
                    engines=[_ENGINE],
                    rated=number % 2 == 1,
                    private=self._rng.random() < 0.3,
                    rest=self._rng.choice([0, 0, 0.3]),
                )
            await self._players.think()

    async def _hold(
        self, tournament: Tournament, log: TournamentLog, members: list[Client], cut_short: bool
    ) -> None:
        most = len(members)
        if tournament.state.format == "round-robin":
            most = 3 + most // 8  # Each entrant more is a round more.
        entrants = self._rng.sample(members, self._rng.randint(most - 1, most))
        habits = ["plays on"] * 2 + self._rng.sample(_HABITS, len(_HABITS))
        parts = list(zip(entrants, itertools.cycle(habits)))
        for client, habit in parts:
            if habit == "never moves":
                self._players.silent.add((client.player.id, tournament.id))
            if habit != "is late":
                await client.join_tournament(tournament.invite)
                log.joined.add(client.player.id)
        with suppress(ConnectionLost), unless("unavailable"):  # Signing in is tried only once.
            async with self._players.connect() as absentee:
                await absentee.join_tournament(tournament.invite)
                log.joined.add(absentee.player.id)
        if tournament.state.format == "arena":
            log.earliest_end = time.monotonic() + _ARENA_SECONDS
        await tournament.start()
        async with asyncio.TaskGroup() as group:
            for client, habit in parts:
                group.create_task(self._take_part(tournament, log, client, habit))
            if cut_short:
                await self._wait_a_moment()
                log.earliest_end = min(log.earliest_end, time.monotonic())
                await tournament.end()
            log.shown = await tournament.finished()

    async def _take_part(
        self, tournament: Tournament, log: TournamentLog, client: Client, habit: str
    ) -> None:
        player = client.player.id
        if habit == "never moves":
            return
        # It may be over by now, and a round robin takes nobody late.
        with unless("game_over", *(["forbidden"] if habit == "is late" else [])):
            if habit == "is late":
                await self._wait_a_moment()
            entry = await client.join_tournament(tournament.invite)
            log.joined.add(player)
            if habit in ("pauses", "leaves", "is removed"):
                await self._wait_a_moment()
            if habit == "pauses":
                await entry.pause()
            elif habit == "leaves":
                log.joined.discard(player)
                await entry.leave()
            elif habit == "is removed":
                log.joined.discard(player)
                await tournament.remove(player)
                log.removed.add(player)
                return
            while True:  # A fault, or a game in another tournament, can pause an entrant too.
                await entry.until(lambda state: entry.over or state.standing.state == "paused")
                if entry.over:
                    return
                await asyncio.sleep(self._rng.uniform(0, _MOMENT / 2))
                await entry.resume()

    async def _wait_a_moment(self) -> None:
        await asyncio.sleep(self._rng.uniform(0, _MOMENT))


async def fetch(client: Client, log: TournamentLog, ledger: Ledger) -> None:
    """Fill in the log's final standings, its results, and the own record of each game."""
    tournament = await client.watch_tournament(log.shown.invite)
    log.final = tournament.state
    for page in range((await tournament.games()).pages, 0, -1):
        log.results += reversed((await tournament.games(page=page)).games)
    await tournament.unwatch()
    seen = {game for game, owner in ledger.tournament_of.items() if owner == tournament.id}
    for name in seen | {result.game for result in log.results if result.game}:
        with unless("not_found"):  # The checker reports it.
            game = await client.watch(name)
            log.games[name] = game.state
            await game.unwatch()
