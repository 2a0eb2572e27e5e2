"""Keeps the lobby, TV, the site's activity and exhibitions going, only while somebody looks.

They are polled: that costs the same however many moves are being made, and small boards need no
more than two frames a second.
"""

import asyncio
from contextlib import suppress

from noughts.protocol import Refused
from noughts.server.bus import Bus
from noughts.server.jobs.activity import Activity
from noughts.server.jobs.exhibitions import Exhibitions
from noughts.server.jobs.lobby import Lobby
from noughts.server.jobs.tv import Tv
from noughts.server.live.events import SigningOut

_POLL = 0.5


class Polling:
    def __init__(
        self, lobby: Lobby, tv: Tv, activity: Activity, exhibitions: Exhibitions, bus: Bus
    ) -> None:
        self._lobby = lobby
        self._tv = tv
        self._activity = activity
        self._exhibitions = exhibitions
        self._wanted = asyncio.Event()
        bus.subscribe(SigningOut, self._leave)

    def wake(self) -> None:
        """Somebody has begun to look."""
        self._wanted.set()

    async def run(self) -> None:
        while True:
            while self._lobby.readers or self._tv.viewers or self._activity.readers:
                with suppress(Refused):
                    await self._poll()
                await asyncio.sleep(_POLL)
            self._tv.switch_off()
            self._wanted.clear()
            await self._wanted.wait()

    async def _poll(self) -> None:
        if self._lobby.shows_exhibitions() or self._tv.is_main_watched():
            await self._exhibitions.start_if_nobody_plays()
        await self._lobby.update()
        await self._tv.update(keep_main=bool(self._activity.readers))
        if self._activity.readers:
            await self._activity.update()

    def _leave(self, event: SigningOut) -> None:
        for part in (self._lobby, self._tv, self._activity):
            part.remove(event.session)
