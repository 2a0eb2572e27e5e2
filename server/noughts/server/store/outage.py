"""One spell without Redis: what is logged about it, and how long to wait between attempts.

A link that fails again soon after it was made belongs to the same outage.
"""

import asyncio
import logging
import random

from redis.exceptions import OutOfMemoryError

from noughts.server.store.address import FAILURES
from noughts.server.store.failures import explain, is_refusal

log = logging.getLogger("noughts.store")

_RETRY = 0.25
_LONGEST_PAUSE = 1.0
_HOLDS_AFTER = 2.0


class Outage:
    def __init__(self) -> None:
        self._causes: set[str] = set()
        """Those that have been logged. It is empty when there is no outage."""
        self._pause = 0.0
        self.is_full = False

    def lost(self, error: Exception) -> None:
        """A link that was working has failed."""
        is_first, unexpected = not self._causes, None if isinstance(error, FAILURES) else error
        if is_first or unexpected:
            self._causes.add(explain(error))
            log.warning("Lost Redis: %s", explain(error), exc_info=unexpected)
        self.goes_on(error)
        # Every join announces all the node's players again, so joins that do not last are spaced.
        self._pause = 0 if is_first else _LONGEST_PAUSE

    def goes_on(self, error: Exception) -> None:
        """An attempt to join has failed."""
        self.is_full |= isinstance(error, OutOfMemoryError)
        self._pause = _LONGEST_PAUSE if isinstance(error, OutOfMemoryError) else _RETRY
        if is_refusal(error) and (cause := explain(error)) not in self._causes:
            self._causes.add(cause)
            log.warning("Still without Redis: %s", cause)

    async def pause(self) -> None:
        await asyncio.sleep(self._pause * random.uniform(0.5, 1.5))

    async def end_if_it_holds(self) -> None:
        """Run this beside a new link, and cancel it when the link fails."""
        if self._causes:
            await asyncio.sleep(_HOLDS_AFTER)
            self._causes.clear()
            self.is_full = False
            log.info("Redis is back")
