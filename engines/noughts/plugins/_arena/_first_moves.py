"""Finding the programs that cannot play at all. For Python, importing a file shows that."""

import asyncio
from collections.abc import Sequence

from noughts.plugins._errors import EngineFailed, VariantFailed, WorkerUnavailable
from noughts.plugins._loading._registry import Registry
from noughts.plugins._running._pool import Pool


def first_move_failures(
    registry: Registry, engines: Sequence[str], variant: str, seconds: float, memory_mb: int
) -> dict[str, EngineFailed]:
    """Ask each engine for the game's first move. Call it outside an event loop."""
    failures = {}

    async def ask(pool: Pool, engine: str) -> None:
        try:
            await pool.move(engine, variant, (), 0)
        except (WorkerUnavailable, VariantFailed):
            pass  # Not its fault, and play will show it.
        except EngineFailed as failure:
            failures[engine] = failure

    async def ask_all() -> None:
        async with Pool(registry, seconds=seconds, memory_mb=memory_mb) as pool:
            await asyncio.gather(*(ask(pool, engine) for engine in engines))

    if engines:
        asyncio.run(ask_all())
    return failures
