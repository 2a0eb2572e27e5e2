"""Analysing finished games: once for the whole realm, and only while somebody is waiting."""

import asyncio
from collections import Counter
from time import monotonic

from noughts.plugins._for_server import Assessment, review
from noughts.server.game.model import Game
from noughts.server.live.thinking import ANALYSIS_DELAY, LARGE, Thinking
from noughts.server.store.analyses import Analysis, AnalysisStore, Judged
from noughts.server.store.clock import RealmClock

_SECONDS = 2.0
"""From the request to the end of the last search, on a server with nothing else to do."""
_MOST_EACH, _LEAST_EACH = 0.25, 0.015
_RENEW_EVERY = 0.5
_POLL_EVERY = 0.1


class Analyses:
    def __init__(self, store: AnalysisStore, thinking: Thinking, clock: RealmClock) -> None:
        self._store = store
        self._thinking = thinking
        self._clock = clock
        self._running: dict[str, asyncio.Task[Analysis]] = {}
        self._viewers: Counter[str] = Counter()
        self._room = asyncio.Semaphore(max(1, thinking.places - 1))
        """Large games leave a worker to those who are playing."""
        self._unfinished = 0

    async def of(self, game: Game) -> Analysis:
        """Raises `Refused`, or a `PluginError` from the worker."""
        if (task := self._running.get(game.id)) is None:
            task = self._running[game.id] = asyncio.create_task(self._fetch(game))
        self._viewers[game.id] += 1
        try:
            return await asyncio.shield(task)
        finally:
            self._viewers[game.id] -= 1
            if not self._viewers[game.id]:
                del self._viewers[game.id], self._running[game.id]
                task.cancel()

    async def _fetch(self, game: Game) -> Analysis:
        while (found := await self._store.claim(game.id)) is False:  # Another node is making it.
            await asyncio.sleep(_POLL_EVERY)
        if found is not True:
            return found
        work = asyncio.create_task(self._make(game))
        try:
            while not (await asyncio.wait([work], timeout=_RENEW_EVERY))[0]:
                await self._store.claim(game.id)
        finally:
            work.cancel()
        self._store.save(game.id, work.result())
        return work.result()

    async def _make(self, game: Game) -> Analysis:
        due, rank = monotonic() + _SECONDS, self._clock.now() + ANALYSIS_DELAY
        if self._thinking.lane(game.rules) != LARGE:
            return _analysis(game, *await self._assess_all(game, due, rank))
        self._unfinished += 1
        try:
            async with self._room:
                return _analysis(game, *await self._assess_all(game, due, rank))
        finally:
            self._unfinished -= 1

    async def _assess_all(self, game: Game, due: float, rank: int) -> tuple[list[Assessment], bool]:
        """A job for each position, so that others can come between. The last is assessed first,
        as what a search learns there helps with those before it."""
        found: list[Assessment] = []
        for moves in range(len(game.history), -1, -1):
            with await self._thinking.place_for(game.rules, rank) as place:
                share = (due - monotonic()) / (moves + 1) / max(1, self._unfinished)
                least = _LEAST_EACH if self._unfinished < 2 else _LEAST_EACH / 3
                seconds = self._thinking.seconds(min(max(share, least), _MOST_EACH))
                assessment, solved = await place.assess(game.rules, game.history[:moves], seconds)
            found.append(assessment)
        return found[::-1], solved


def _analysis(game: Game, assessments: list[Assessment], solved: bool) -> Analysis:
    winner = game.end.winner if game.end else None
    loser = None if winner is None else 1 - winner
    judged = review(game.history, game.movers, assessments, loser, solved=solved)
    known = judged.assessments
    steps = tuple(
        Judged(
            value=each.value,
            estimate=None if each.value else round(each.score, 3),
            verdict=judged.verdicts[number - 1] if number else None,
            best=known[number - 1].best if number else (),
        )
        for number, each in enumerate(known)
    )
    return Analysis(solved, steps, None if judged.losing_move is None else judged.losing_move + 1)
