"""The computer's turns."""

import asyncio
import random
from collections.abc import Collection

from noughts.plugins import EngineFailed, Pool, VariantFailed
from noughts.rules import Move
from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.game.change import Change, EngineToMove
from noughts.server.game.endings import call_off
from noughts.server.game.model import Game
from noughts.server.game.moves import engine_move
from noughts.server.live.cache import State
from noughts.server.live.commit import Commits
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.store.index_updates import turn_queue
from noughts.server.tasks import Tasks


class EngineTurns:
    """Two nodes may think about one turn after a lease runs out; only one move is stored."""

    def __init__(
        self,
        settings: Settings,
        pool: Pool,
        commits: Commits,
        queues: Collection[str],
        clock: RealmClock,
        tasks: Tasks,
        bus: Bus,
    ) -> None:
        self._settings = settings
        self._pool = pool
        self._commits = commits
        self._queues = frozenset(queues)
        self._clock = clock
        self._tasks = tasks
        self._wanted: dict[str, Game] = {}
        bus.subscribe(EngineToMove, self._take_turn)

    def _take_turn(self, event: EngineToMove) -> None:
        game = event.game
        engine = game.engine_to_move
        if engine is None or turn_queue(engine, game.variant) not in self._queues:
            return
        # One task for each game, so that moving and undoing quickly cannot pile up thinking.
        busy = self._wanted.get(game.id)
        if busy is None or game.seq > busy.seq:
            self._wanted[game.id] = game
        if busy is None:
            self._tasks.spawn(self._play(game.id))

    async def _play(self, game_id: str) -> None:
        try:
            game = None
            while game is not self._wanted[game_id]:
                game = self._wanted[game_id]
                await self._move(game, game.engine_to_move or "")
        finally:
            del self._wanted[game_id]

    async def _move(self, game: Game, engine: str) -> None:
        answer: Move | None = None
        rules_failed = False
        try:
            seed = random.getrandbits(64)
            reply = await self._pool.move(engine, game.variant, game.history, seed)
        except EngineFailed:
            metrics.ENGINE_FAILURES.labels(engine).inc()
        except VariantFailed:
            rules_failed = True
        else:
            answer = reply.move
            metrics.ENGINE_TIME.labels(engine).observe(reply.seconds)
        await self._pause(game)

        def decide(state: State, now: int) -> Change:
            if rules_failed and state.game.seq == game.seq:
                return call_off(state.game, now)
            return engine_move(state.game, state.position, game.seq, answer, now)

        await self._commits.change_async(game.id, decide)

    async def _pause(self, game: Game) -> None:
        """Let people see the last move before this one lands."""
        settings = self._settings
        pause = settings.exhibition_pause if game.traits.exhibition else settings.engine_pause
        if wait := min(pause, self._clock.seconds_until(game.moved_at + int(pause * 1000))):
            await asyncio.sleep(wait)
