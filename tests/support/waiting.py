"""Waiting for conditions instead of for time."""

import asyncio
import inspect

PATIENCE = 60


async def eventually(probe, *, every=0.02):
    """Call `probe`, sync or async, until it returns something true, and return that."""
    result = None
    try:
        async with asyncio.timeout(PATIENCE):
            while True:
                result = probe()
                if inspect.isawaitable(result):
                    result = await result
                if result:
                    return result
                await asyncio.sleep(every)
    except TimeoutError:
        raise AssertionError(f"{probe} still gives {result!r} after {PATIENCE} s") from None
