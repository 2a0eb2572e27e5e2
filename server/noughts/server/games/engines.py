"""The computer's turns."""

import asyncio
import random

from noughts.plugins import EngineFailed, Pool, VariantFailed
from noughts.rules import Move
from noughts.server import metrics
from noughts.server.catalog import Catalog
from noughts.server.games import play
from noughts.server.games.effects import lane
from noughts.server.games.game import Game
from noughts.server.games.state import State
from noughts.server.games.table import Table
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.tasks import Tasks


class Engines:
    """Two nodes may think about one turn after a lease runs out; only one move is stored."""

    def __init__(
        self,
        settings: Settings,
        clock: RealmClock,
        table: Table,
        pool: Pool,
        catalog: Catalog,
        tasks: Tasks,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._table = table
        self._pool = pool
        self._lanes = frozenset(catalog.lanes)
        self._tasks = tasks
        self._wanted: dict[str, Game] = {}

    def take_turn(self, game: Game) -> None:
        """Move in `game`, if an engine that this node has is to move."""
        engine = game.engine_to_move
        if engine is None or lane(engine, game.variant) not in self._lanes:
            return
        # One task for each game, so that moving and undoing quickly cannot pile up thinking.
        busy = self._wanted.get(game.id)
        if busy is None or game.seq > busy.seq:
            self._wanted[game.id] = game
        if busy is None:
            self._tasks.spawn(self._follow(game.id))

    async def _follow(self, game_id: str) -> None:
        try:
            game = None
            while game is not self._wanted[game_id]:
                game = self._wanted[game_id]
                await self._move(game, game.engine_to_move or "")
        finally:
            del self._wanted[game_id]

    async def _move(self, game: Game, engine: str) -> None:
        answer: Move | EngineFailed | VariantFailed
        try:
            reply = await self._pool.move(
                engine, game.variant, game.history, random.getrandbits(64)
            )
        except (EngineFailed, VariantFailed) as failure:
            answer = failure
            if isinstance(failure, EngineFailed):
                metrics.ENGINE_FAILURES.labels(engine).inc()
        else:
            answer = reply.move
            metrics.ENGINE_TIME.labels(engine).observe(reply.seconds)
        on_tv = game.mode == "exhibition"
        pause = self._settings.exhibition_pause if on_tv else self._settings.engine_pause
        await asyncio.sleep(
            min(pause, self._clock.seconds_until(game.moved_at + int(pause * 1000)))
        )

        def decide(state: State, now: int) -> Game:
            if state.game.seq != game.seq:
                return state.game
            if isinstance(answer, EngineFailed):
                return play.lost(state.game, game.turn, "engine_failed", now)
            if isinstance(answer, VariantFailed) or state.position is None:
                return play.aborted(state.game, now)
            return play.place(state.game, state.position, answer, now)

        await self._table.change(game.id, decide)
