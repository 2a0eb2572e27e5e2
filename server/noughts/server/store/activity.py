"""Who is online, playing and waiting in the whole realm."""

from typing import Any

from noughts.protocol import events
from noughts.server.store.accounts import read_identity
from noughts.server.store.batcher import Batcher
from noughts.server.store.seeks import clock_of_pool

_SEEKERS = 20


class ActivityStore:
    def __init__(self, batcher: Batcher) -> None:
        self._call = batcher.call

    async def read(self) -> events.Activity:
        """All but the game on TV."""
        online, playing, waiting, seekers = await self._call("activity", _SEEKERS)
        return events.Activity(
            online=online,
            playing=playing,
            waiting=waiting,
            seekers=tuple(_seeker(*fields) for fields in seekers),
            tv=None,
        )


def _seeker(identity: list[Any], clock: bytes, entries: Any) -> events.Seeker:
    ratings = {variant.decode(): round(rating) for variant, rating in sorted(entries.items())}
    initial, increment = clock_of_pool(clock.decode())
    return events.Seeker(
        player=read_identity(identity),
        variants=tuple(ratings),
        ratings=tuple(ratings.values()),
        initial=initial / 1000,
        increment=increment / 1000,
    )
