"""Finding games and playing them, several at once. The SDK does the reconnecting."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from noughts.bot._limits import within_limits
from noughts.bot._load import Load
from noughts.bot._offers import Offer, Offers
from noughts.bot._plan import Plan
from noughts.bot._playing import Played, Playing
from noughts.bot._seeker import Seeker
from noughts.bot._thinker import Thinkers
from noughts.protocol import Refused, events
from noughts.sdk import Client, Game

_MOST_LISTED = 32
_IDS_KEPT = 200
_RECHECK_PAUSE = 1.0


class Bot:
    def __init__(self, client: Client, thinkers: Thinkers, plan: Plan) -> None:
        self._client, self._thinkers, self._plan = client, thinkers, plan
        self._offers, self._seeker = Offers(client), Seeker(client, plan)
        self._load = Load(client, plan)
        self._begun: deque[str] = deque(maxlen=_IDS_KEPT)
        self._ended: deque[tuple[Playing, Played | None]] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self._error: BaseException | None = None
        self._changed = asyncio.Event()

    async def announce(self) -> None:
        """Take challenges, and be listed among the server's bots unless all would be declined."""
        listed = [] if self._plan.tournament_only else self._plan.variants[:_MOST_LISTED]
        with suppress(Refused):  # An older server has no challenges.
            await within_limits(partial(self._client.set_challenges, True, listed))

    def play_in(self, variants: Sequence[str]) -> None:
        """Play these from now on. With none, the bot waits. A game under way is finished."""
        self._plan.variants = list(variants)
        self.run_beside(self.announce())
        self._wake()

    def play_invited(self, game: Game) -> None:
        """Play a game that the bot has joined, however long its opponent takes."""
        self._begin(game)
        self._load.games[game.id].is_invited = True

    def finish(self) -> None:
        """Have `games` end once those under way are over."""
        self._plan.games = 0
        self._wake()

    async def idle(self) -> None:
        """Wait until no game is under way."""
        await self._until(lambda: not self._load.taken)

    def run_beside(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` until `games` ends. Whatever it raises, `games` raises."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    async def games(self) -> AsyncGenerator[Played, None]:
        """Play the games that are under way and those that the plan wants, and yield each."""
        self._begin_own()
        for work in (self._listen(), self._decline(), self._fill()):
            self.run_beside(work)
        try:
            while not self._load.is_done:
                await self._until(lambda: self._ended or self._error or self._load.is_done)
                if self._ended:
                    playing, played = self._ended.popleft()
                    if played:
                        yield played
                        self._load.reported += 1
                    del self._load.games[playing.game.id]
                    self._wake()
                elif self._error:
                    raise self._error
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            offers = self._offers.unanswered()
            await self._offers.decline({offer.key: "I am about to stop." for offer in offers})

    async def _listen(self) -> None:
        feed = self._client.events()
        while True:
            self._begin_own()
            self._make_way()
            await anext(feed)

    def _make_way(self) -> None:
        for playing in self._load.in_the_way():
            if not playing.is_resigning:
                playing.is_resigning = True
                self.run_beside(playing.resign())
        self._wake()

    async def _decline(self) -> None:
        while True:
            await self._until(self._offers.unanswered)
            objections = {offer.key: self._objection(offer) for offer in self._offers.unanswered()}
            if reasons := {key: reason for key, reason in objections.items() if reason}:
                await self._offers.decline(reasons)
            else:
                with suppress(TimeoutError):  # An offer is held for a limited time.
                    async with asyncio.timeout(_RECHECK_PAUSE):
                        await self._changed.wait()

    async def _fill(self) -> None:
        """Get one game at a time, for as long as there is room."""
        load, seeker = self._load, self._seeker
        while True:
            await self._until(lambda: load.has_room and (self._offer() or seeker.may_seek))
            variants, thinker = self._plan.variants, self._thinkers.next
            # Each time, because a failure replaces the worker and its imports with it.
            await thinker.prepare(variants)
            if not load.has_room:
                continue

            def is_interrupted(variants: list[str] = variants) -> object:
                return self._offer() or not load.has_room or self._plan.variants != variants

            if offer := self._offer():
                self._begin(await self._offers.accept(offer))
            elif seeker.may_seek:
                self._begin(await seeker.seek(partial(self._until, is_interrupted)))

    def _offer(self) -> Offer | None:
        return next((o for o in self._offers.unanswered() if not self._objection(o)), None)

    def _objection(self, offer: Offer) -> str | None:
        return self._load.objection(offer, may_wait=isinstance(offer.source, events.Challenge))

    def _begin_own(self) -> None:
        for game in self._client.games:
            if game.state.status == "playing":
                self._begin(game)

    def _begin(self, game: Game | None) -> None:
        if game and game.id not in self._load.games and game.id not in self._begun:
            self._begun.append(game.id)
            playing = Playing(game, self._thinkers.take(), self._make_way)
            self._load.games[game.id] = playing
            self.run_beside(self._play(playing))
            self._wake()

    async def _play(self, playing: Playing) -> None:
        played = await playing.play()
        self._thinkers.give_back(playing.thinker)
        self._ended.append((playing, played))
        self._wake()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._error = self._error or error
            self._wake()
