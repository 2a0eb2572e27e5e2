"""Garbage collection in pieces too small to notice.

Python's own schedule stops the server for hundreds of milliseconds to walk ten thousand
connections, and finds nothing, because a move makes no cycles.
"""

import asyncio
import gc
import sys

_EVERY = 0.25
_GROWTH = 1.5


async def collect_garbage() -> None:
    """Look at young objects often, and at all of them only once memory has grown by half."""
    gc.collect()
    gc.freeze()
    gc.disable()
    settled = sys.getallocatedblocks()
    while True:
        for _ in range(8):
            await asyncio.sleep(_EVERY)
            gc.collect(1)
        blocks = sys.getallocatedblocks()
        if blocks > settled * _GROWTH:
            gc.collect()
            settled = sys.getallocatedblocks()
        else:
            settled = min(settled, blocks)
