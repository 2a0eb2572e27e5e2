"""The engines' turns that this node has claimed: thinking about each, and storing its move."""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress

from noughts.plugins import EngineFailed, Reply, VariantFailed
from noughts.plugins._for_server import CannotResume, Place, WorkerUnavailable
from noughts.protocol import Refused
from noughts.server import metrics
from noughts.server.bus import Bus
from noughts.server.game.change import Change, GameEnded
from noughts.server.game.endings import call_off
from noughts.server.game.model import Game
from noughts.server.game.moves import engine_move
from noughts.server.jobs.memories import Memories
from noughts.server.live.cache import State
from noughts.server.live.commit import Commits
from noughts.server.live.thinking import LARGE, Thinking
from noughts.server.settings import Settings
from noughts.server.store.clock import RealmClock
from noughts.server.store.turns import Claim, TurnStore
from noughts.server.tasks import Tasks

log = logging.getLogger("noughts.games")

_RENEW_EVERY = 0.5
_MOST_ATTEMPTS = 15
_RETRY_DELAY_MS = 1000
"""So that a turn which always fails lets others pass."""
_MOST_REMEMBERED = 10_000


class EngineTurns:
    """A node that stalls may lose its claim and think beside another. Only one move is stored."""

    def __init__(
        self,
        settings: Settings,
        store: TurnStore,
        thinking: Thinking,
        memories: Memories,
        commits: Commits,
        clock: RealmClock,
        tasks: Tasks,
        bus: Bus,
    ) -> None:
        self._settings = settings
        self._store = store
        self._thinking = thinking
        self._memories = memories
        self._commits = commits
        self._clock = clock
        self._tasks = tasks
        self._held: dict[str, tuple[Claim, asyncio.Task[None]]] = {}
        self._attempts: dict[tuple[str, int], int] = {}
        """By game and `seq`, how often a worker was unavailable."""
        bus.subscribe(GameEnded, lambda event: self.drop(event.game.id))

    async def run(self) -> None:
        """Renew the claims, and drop those whose games have moved on."""
        while True:
            await asyncio.sleep(_RENEW_EVERY)
            if held := list(self._held.values()):
                with suppress(Refused):
                    kept = await self._store.renew([claim for claim, _ in held])
                    for (_, task), is_kept in zip(held, kept, strict=True):
                        if not is_kept:
                            task.cancel()

    def play(self, claim: Claim, place: Place, thought: Callable[[bool], None]) -> None:
        """Play a turn in `place`, and release it.

        `thought` is called when the worker is done, with whether it was unavailable.
        """
        id = claim.game.id
        self.drop(id)
        task = self._tasks.spawn(self._play(claim, place, thought))
        held = self._held[id] = claim, task

        def finished(_: object) -> None:
            place.release()
            if task.cancelled():  # If that is because the server is stopping, another can go on.
                self._store.release(claim)
            if self._held.get(id) is held:
                del self._held[id]

        task.add_done_callback(finished)

    def drop(self, game: str) -> None:
        if held := self._held.pop(game, None):
            held[1].cancel()

    async def _play(self, claim: Claim, place: Place, thought: Callable[[bool], None]) -> None:
        game, engine = claim.game, claim.game.engine_to_move or ""
        answer: Reply | None = None
        abort = is_unavailable = False
        try:
            with place:
                answer = await self._think(claim, engine, place)
        except WorkerUnavailable:
            is_unavailable = True
            if self._may_try_again(game):
                self._store.release(claim, _RETRY_DELAY_MS)
                return
            log.error("The game %s is aborted, as no worker could answer in it", game.id)
            abort = True
        except (CannotResume, VariantFailed):
            abort = True
        except EngineFailed:
            metrics.ENGINE_FAILURES.labels(engine).inc()
        finally:
            thought(is_unavailable)
        await self._pause(game)

        def decide(state: State, now: int) -> Change:
            if abort and state.game.seq == game.seq:
                return call_off(state.game, now)
            move, note = (answer.move, answer.note) if answer else (None, None)
            return engine_move(state.game, state.position, game.seq, move, now, note)

        await self._commits.change_async(game.id, decide)

    async def _think(self, claim: Claim, engine: str, place: Place) -> Reply:
        game, thinking, now = claim.game, self._thinking, self._clock.now()
        metrics.ENGINE_WAIT.observe(max(0, now - game.moved_at) / 1000)
        seconds = thinking.engine_time
        if thinking.lane(game.variant, engine) == LARGE:
            seconds = thinking.seconds(seconds, claim.rank)
        key, seed = game.engine_key(game.turn), random.getrandbits(30)
        reply = await place.move(key, game.rules, game.history, seed, seconds, game.id)
        self._memories.note_answer(game.id, engine)
        metrics.ENGINE_TIME.labels(engine).observe(reply.seconds)
        return reply

    def _may_try_again(self, game: Game) -> bool:
        metrics.ENGINE_RETRIES.inc()
        if len(self._attempts) > _MOST_REMEMBERED:
            self._attempts.clear()
        turn = game.id, game.seq
        self._attempts[turn] = self._attempts.get(turn, 0) + 1
        return self._attempts[turn] < _MOST_ATTEMPTS

    async def _pause(self, game: Game) -> None:
        """Let people see the last move before this one lands."""
        settings = self._settings
        pause = settings.exhibition_pause if game.traits.exhibition else settings.engine_pause
        if wait := self._clock.left_of(pause, game.moved_at):
            await asyncio.sleep(wait)
