"""Keeping within a server's rate limits."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from noughts.protocol import Refused

_T = TypeVar("_T")
_RATE_PAUSE = 0.2


async def within_limits(command: Callable[[], Awaitable[_T]]) -> _T:
    """Two quick bots can play faster than a server lets one connection send."""
    while True:
        try:
            return await command()
        except Refused as refusal:
            if refusal.code != "rate_limited":
                raise
        await asyncio.sleep(_RATE_PAUSE)
