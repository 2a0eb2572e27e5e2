"""Taking engines' turns from the realm's queues, one for each worker that comes free."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from noughts.protocol import Refused
from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.catalog import CatalogChanged
from noughts.server.game.change import EngineToMove
from noughts.server.jobs.engine_turns import EngineTurns
from noughts.server.jobs.memories import Memories
from noughts.server.jobs.quick_replies import QuickReplies
from noughts.server.live.events import VariantPrepared
from noughts.server.live.thinking import ANALYSIS_DELAY, LARGE, SMALL, Thinking
from noughts.server.store.clock import RealmClock
from noughts.server.store.events import TurnWaiting
from noughts.server.store.index_updates import queue_of, turn_queue, turn_rank
from noughts.server.store.turns import TurnStore
from noughts.server.tasks import Tasks

_SURVEY_EVERY = 0.5
_REST = 1.0
"""For how long a lane leaves turns to other nodes after a worker was unavailable."""


@dataclass
class _Lane:
    name: str
    queues: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Each with its engine and variant."""
    rank: int | None = None
    """The best rank that is thought to be waiting."""
    is_claiming: bool = False
    has_passed: bool = False
    """Whether a claim may have passed over turns because their worker was busy."""
    rests_until: float = 0

    @property
    def is_plugin(self) -> bool:
        """Whether it is one engine's, and has its name. Only such an engine keeps a memory."""
        return self.name not in (SMALL, LARGE)


class TurnQueue:
    """The node that stored a move takes the turn if it has room, and otherwise tells the others."""

    def __init__(
        self,
        served: Callable[[], Iterable[tuple[str, str]]],
        store: TurnStore,
        thinking: Thinking,
        turns: EngineTurns,
        quick: QuickReplies,
        memories: Memories,
        clock: RealmClock,
        tasks: Tasks,
        bus: Bus,
    ) -> None:
        """`served` gives each engine that is installed here with each variant that it plays."""
        self._store = store
        self._thinking = thinking
        self._turns = turns
        self._quick = quick
        self._memories = memories
        self._clock = clock
        self._tasks = tasks
        self._lanes: dict[str, _Lane] = {}
        self._lane_of: dict[str, _Lane] = {}
        self._serve(served())
        bus.subscribe(CatalogChanged, lambda _: self._serve(served()))
        bus.subscribe(EngineToMove, self._began_here)
        bus.subscribe(TurnWaiting, lambda event: self._note(event.queue, clock.now()))
        bus.subscribe(VariantPrepared, self._prepared)

    async def run(self) -> None:
        """Find the turns that no news told of, such as those of a node that died."""
        while True:
            with suppress(Refused):
                found = await self._store.survey(list(self._lane_of))
                metrics.ENGINE_QUEUE.set(sum(backlog.turns for backlog in found.values()))
                for queue, backlog in found.items():
                    self._note(queue, backlog.rank)
            await asyncio.sleep(_SURVEY_EVERY)

    def shares_workers_with(self, queue: str) -> tuple[str, ...]:
        """The queues of its lane, or itself alone if this node does not serve it."""
        return tuple(lane.queues) if (lane := self._lane_of.get(queue)) else (queue,)

    def _serve(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._lane_of = {}
        for lane in self._lanes.values():
            lane.queues = {}
        for engine, variant in pairs:
            name, queue = self._thinking.lane(variant, engine), turn_queue(engine, variant)
            lane = self._lane_of[queue] = self._lanes.setdefault(name, _Lane(name))
            lane.queues[queue] = engine, variant

    def _began_here(self, event: EngineToMove) -> None:
        game = event.game
        if self._quick.answer(game):
            return
        self._turns.drop(game.id)
        queue = queue_of(game)
        lane = self._lane_of.get(queue)
        has_room = lane and not lane.is_claiming and self._thinking.has_room(lane.name)
        # Another node may hold the engine's memory, and then only that one can claim the turn.
        is_foreign = lane and lane.is_plugin and not self._memories.holds(game.id, lane.name)
        if not self._note(queue, turn_rank(game)) or not has_room or is_foreign:
            self._store.announce(queue)

    def _prepared(self, event: VariantPrepared) -> None:
        if lane := self._lanes.get(self._thinking.lane(event.variant)):
            self._wake(lane, self._clock.now())

    def _note(self, queue: str, rank: int) -> bool:
        """A turn is waiting. Returns whether this node will try to claim it."""
        if (lane := self._lane_of.get(queue)) is None:
            return False
        self._thinking.prepare_for(*lane.queues[queue])
        if is_ready := self._thinking.is_ready_for(*lane.queues[queue]):
            self._wake(lane, rank)
        return is_ready

    def _wake(self, lane: _Lane, rank: int) -> None:
        lane.rank = min(rank, lane.rank or rank)
        if not lane.is_claiming:
            lane.is_claiming = True
            self._tasks.spawn(self._claim_all(lane))

    async def _claim_all(self, lane: _Lane) -> None:
        try:
            while lane.rank is not None:
                await self._claim(lane, lane.rank)
                if (rest := lane.rests_until - monotonic()) > 0:
                    await asyncio.sleep(rest)
        finally:
            lane.is_claiming = False

    async def _claim(self, lane: _Lane, rank: int) -> None:
        thinking = self._thinking
        # An exhibition's rank is in the future, and a person's turn may come in while this waits.
        place = await thinking.place(lane.name, min(rank, self._clock.now() + ANALYSIS_DELAY))
        claim = None
        try:
            if lane.rests_until > monotonic():
                return
            lane.rank = None
            ready = [queue for queue, of in lane.queues.items() if thinking.is_ready_for(*of)]
            holder = self._memories.holder if lane.is_plugin else None
            occupied = self._memories.occupied(lane.name)
            lane.has_passed |= bool(occupied)
            claim, backlog = await self._store.claim(ready, holder, occupied)
        finally:
            if claim is None:
                place.release()
        if lane.name == LARGE:
            thinking.backlog = backlog.turns
        if backlog.turns:
            self._wake(lane, backlog.rank)
        if claim:
            self._turns.play(claim, place, partial(self._thought, lane))

    def _thought(self, lane: _Lane, was_unavailable: bool) -> None:
        if was_unavailable:
            lane.rests_until = monotonic() + _REST
        if lane.has_passed:
            lane.has_passed = False
            self._wake(lane, self._clock.now())
