"""The operator's message, for everyone who is connected here while it lasts."""

import asyncio
from contextlib import suppress
from time import monotonic

from noughts.protocol import Refused, events
from noughts.server.bus import Bus
from noughts.server.live.events import Began, ForEveryone
from noughts.server.names import clean_name
from noughts.server.session import Message
from noughts.server.store.events import AnnouncementMade, Rejoined
from noughts.server.store.orders import Announced, OrderStore

_LONGEST = 300


class Announcements:
    def __init__(self, store: OrderStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._latest = Announced("", "", 0)
        self._until = 0.0
        self._changed = asyncio.Event()
        bus.subscribe(Began, self._greet)
        bus.subscribe(AnnouncementMade, lambda _: self._changed.set())
        bus.subscribe(Rejoined, lambda _: self._changed.set())

    async def make(self, id: str, text: str, seconds: float) -> None:
        """An empty text withdraws the last."""
        text = text and clean_name(text, _LONGEST, "An announcement")
        await self._store.announce(Announced(id, text, seconds))

    async def run(self) -> None:
        while True:
            self._changed.clear()
            with suppress(Refused):  # It is read again on rejoining.
                await self._read()
            await self._changed.wait()

    async def _read(self) -> None:
        found = await self._store.announcement()
        if found is None and self._until > monotonic() + 1:  # A restore or a flush has removed it.
            found = Announced(f"{self._latest.id}-", "", 0)
        if found and found.id != self._latest.id:
            self._latest, self._until = found, monotonic() + found.seconds
            self._bus.publish(ForEveryone(self._message()))

    def _greet(self, event: Began) -> None:
        """After the reply to its first command, which some clients take the first frame for."""
        if self._latest.text and monotonic() < self._until:
            asyncio.get_running_loop().call_soon(event.session.send, self._message())

    def _message(self) -> Message:
        id, text, _ = self._latest
        seconds = round(self._until - monotonic(), 1) if text else 0
        return Message.of(events.Announcement(announcement=id, text=text, seconds=seconds))
