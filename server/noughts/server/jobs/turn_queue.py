"""Taking engines' turns from the realm's queues, one for each worker that comes free."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from noughts.protocol import Refused, events
from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.game.change import EngineToMove
from noughts.server.jobs.engine_turns import EngineTurns
from noughts.server.jobs.quick_replies import QuickReplies
from noughts.server.live.broadcast import Broadcast
from noughts.server.live.cache import Cache
from noughts.server.live.thinking import ANALYSIS_DELAY, LARGE, Thinking
from noughts.server.session import Message
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import TurnWaiting
from noughts.server.store.index_updates import turn_queue, turn_rank
from noughts.server.store.turns import TurnStore, Waiting
from noughts.server.tasks import Tasks

_SURVEY_EVERY = 0.5
_BUSY_AFTER_MS = 1000
_REST = 1.0
"""For how long a lane leaves turns to other nodes after a worker was unavailable."""


@dataclass
class _Lane:
    name: str
    queues: list[str] = field(default_factory=list)
    rank: int | None = None
    """The best rank that is thought to be waiting."""
    is_claiming: bool = False
    rests_until: float = 0


class TurnQueue:
    """The node that stored a move takes the turn if it has room, and otherwise tells the others."""

    def __init__(
        self,
        served: Iterable[tuple[str, str]],
        store: TurnStore,
        thinking: Thinking,
        turns: EngineTurns,
        quick: QuickReplies,
        cache: Cache,
        broadcast: Broadcast,
        clock: RealmClock,
        tasks: Tasks,
        bus: Bus,
    ) -> None:
        """`served` has each engine that is installed here with each variant that it plays."""
        self._store = store
        self._thinking = thinking
        self._turns = turns
        self._quick = quick
        self._cache = cache
        self._broadcast = broadcast
        self._clock = clock
        self._tasks = tasks
        self._lanes: dict[str, _Lane] = {}
        self._lane_of: dict[str, _Lane] = {}
        for engine, variant in served:
            name, queue = thinking.lane(variant, engine), turn_queue(engine, variant)
            lane = self._lane_of[queue] = self._lanes.setdefault(name, _Lane(name))
            lane.queues.append(queue)
        bus.subscribe(EngineToMove, self._began_here)
        bus.subscribe(TurnWaiting, self._began_elsewhere)

    async def run(self) -> None:
        """Find the turns that no news told of, such as those of a node that died."""
        while True:
            for tell in (True, False):
                with suppress(Refused):
                    self._surveyed(await self._store.survey(list(self._lane_of)), tell)
                await asyncio.sleep(_SURVEY_EVERY)

    def _began_here(self, event: EngineToMove) -> None:
        game = event.game
        if self._quick.answer(game):
            return
        self._turns.drop(game.id)
        queue = turn_queue(game.engine_to_move or "", game.variant)
        lane = self._lane_of.get(queue)
        if lane is None or lane.is_claiming or not self._thinking.has_room(lane.name):
            self._store.announce(queue)
        if lane:
            self._wake(lane, turn_rank(game))

    def _began_elsewhere(self, event: TurnWaiting) -> None:
        if lane := self._lane_of.get(event.queue):
            self._wake(lane, self._clock.now())

    def _wake(self, lane: _Lane, rank: int) -> None:
        lane.rank = min(rank, lane.rank or rank)
        if not lane.is_claiming:
            lane.is_claiming = True
            self._tasks.spawn(self._claim_all(lane))

    async def _claim_all(self, lane: _Lane) -> None:
        try:
            while lane.rank is not None:
                if (rest := lane.rests_until - monotonic()) > 0:
                    await asyncio.sleep(rest)
                await self._claim(lane, lane.rank)
        finally:
            lane.is_claiming = False

    async def _claim(self, lane: _Lane, rank: int) -> None:
        # An exhibition's rank is in the future, and a person's turn may come in while this waits.
        place = await self._thinking.place(lane.name, min(rank, self._clock.now() + ANALYSIS_DELAY))
        lane.rank = None
        try:
            claim, backlog = await self._store.claim(lane.queues)
        except BaseException:
            place.release()
            raise
        if lane.name == LARGE:
            self._thinking.backlog = backlog.turns
        if backlog.rank:
            self._wake(lane, backlog.rank)
        if claim:
            self._turns.play(claim, place, partial(self._rest, lane))
        else:
            place.release()

    def _rest(self, lane: _Lane) -> None:
        lane.rests_until = monotonic() + _REST

    def _surveyed(self, found: dict[str, Waiting], tell: bool) -> None:
        metrics.ENGINE_QUEUE.set(sum(waiting.turns for waiting in found.values()))
        for lane in self._lanes.values():
            waiting = [found[queue] for queue in lane.queues if queue in found]
            if turns := sorted(turn for each in waiting for turn in each.first):
                self._wake(lane, turns[0][0])
                if tell:
                    self._say_busy([game for _, game in turns])
        for game in self._turns.late() if tell else ():
            self._say_busy([game])

    def _say_busy(self, games: list[str]) -> None:
        """Tell the players and watchers here whose game is one of a lane's `games`, in order."""
        long_ago = self._clock.now() - _BUSY_AFTER_MS
        for ahead, id in enumerate(games):
            entry = self._cache.entries.get(id)
            game = entry and entry.state and entry.state.game
            if entry and game and game.engine_to_move and game.moved_at < long_ago:
                event = events.Busy(game=id, seq=game.seq, ahead=ahead)
                self._broadcast.to_everyone(entry, Message.of(event))
