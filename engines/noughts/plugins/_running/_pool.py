"""Engines, hints and the solver, run in worker processes."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import Self

from noughts.ai import Analysis, Hint, Value
from noughts.plugins._errors import PluginError, WorkerUnavailable
from noughts.plugins._loading._registry import Registry
from noughts.plugins._running._place import Place, Reply
from noughts.plugins._running._turns import Turns
from noughts.plugins._running._workers import Workers
from noughts.rules import Move

_RETRIES = 2
"""Of a move that failed through no fault of its engine."""
_RETRY_PAUSE = 0.5


def usual_size() -> int:
    """One engine may then use every core, and still leave a worker to the others."""
    return min(max((os.cpu_count() or 1) + 1, 3), 16)


class Pool:
    """Long-lived workers, started when first needed. Use it with `async with`.

    An engine has `seconds` for a move and `memory_mb` for its process. At most `size` jobs run at
    once. Every method takes registered names and the moves played so far, raises `EngineFailed` or
    `VariantFailed` on trouble, and is safe to cancel.
    """

    def __init__(
        self, registry: Registry, *, seconds: float, memory_mb: int, size: int | None = None
    ) -> None:
        size = usual_size() if size is None else size
        if not (0 < seconds < inf and memory_mb > 0 and size > 0):
            raise ValueError("A pool's seconds, memory_mb and size must all be above zero.")
        self._registry, self._seconds = registry, seconds
        self._turns = Turns(size)
        self._workers = Workers(memory_mb, self._turns.share, lambda: size + len(registry.engines))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._workers.aclose()

    async def move(
        self,
        engine: str,
        variant: str,
        history: Sequence[Move],
        seed: int,
        *,
        seconds: float | None = None,
        game: str | None = None,
    ) -> Reply:
        """Ask an engine for its move, in `seconds` or the pool's time. `seed` seeds `ctx.rng`.

        With `game`, any text that is unique to the game, `ctx.memory` lasts until `forget(game)`.
        """
        seconds, moves = seconds or self._seconds, list(history)
        with await self._place(f"engine {engine}", seconds) as place:
            for _ in range(_RETRIES):
                with suppress(WorkerUnavailable):
                    return await place.move(engine, variant, moves, seed, seconds, game)
                await asyncio.sleep(_RETRY_PAUSE)
            return await place.move(engine, variant, moves, seed, seconds, game)

    def forget(self, game: str) -> None:
        """Free what engines remember of a game that has ended, and end its programs."""
        self._workers.forget(game)

    async def hint(self, variant: str, history: Sequence[Move]) -> Hint:
        """A best move for the seat to move, and why."""
        moves = list(history)
        with await self._place("hint", self._seconds) as place:
            return await place.hint(variant, moves, self._seconds)

    async def value(self, variant: str, history: Sequence[Move]) -> Value | None:
        """How the game ends with best play, or `None` if the variant is too large to solve."""
        moves = list(history)
        with await self._place("solver", self._seconds) as place:
            return await place.value(variant, moves)

    async def analyse(self, variant: str, history: Sequence[Move]) -> Analysis | None:
        """The verdict on each move, or `None` if the variant is too large to solve."""
        moves = list(history)
        with await self._place("solver", self._seconds) as place:
            return await place.analyse(variant, moves)

    async def _prepare(self, engine: str, variants: Sequence[str]) -> None:
        """Import the engine, or compile the searches of a built-in level. Either takes seconds."""
        plugin = self._registry.engine(engine)
        if variants and not plugin._source.built_in:
            # If that fails, so will its first move, which says why.
            with await self._place(engine, self._seconds) as place, suppress(PluginError):
                await place.load(engine, variants[0])
        elif plugin._searches:
            with await self._place("solver", self._seconds) as place, suppress(PluginError):
                for variant in variants:
                    if not self._registry.variant(variant)._is_small:
                        await place.prepare(variant)

    async def _place(self, owner: str, limit: float) -> Place:
        await self._turns.take(owner)
        return Place(self._registry, self._workers, limit, partial(self._turns.give_back, owner))
