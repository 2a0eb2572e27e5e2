"""Property tests against a running server."""

import asyncio

from hypothesis import HealthCheck, given, settings


async def for_all(strategy, check, examples):
    """Hypothesis is synchronous, so it runs in a thread and hands each example to this loop."""
    loop = asyncio.get_running_loop()

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def run(example):
        asyncio.run_coroutine_threadsafe(check(example), loop).result()

    await asyncio.to_thread(run)
