"""The list of live games, and with it TV and exhibitions, kept going only while somebody looks.

The list is polled: that costs the same however many moves are being made, and small boards
need no more than two frames a second.
"""

import asyncio
from contextlib import suppress

from noughts.protocol import Refused, events
from noughts.server.bus import Bus
from noughts.server.game import views
from noughts.server.game.positions import Positions
from noughts.server.jobs.exhibitions import Exhibitions
from noughts.server.jobs.tv import Tv
from noughts.server.live.events import SigningOut
from noughts.server.session import Message, Session
from noughts.server.store.live_games import LiveGameStore, Page

_PAGE = 12
_POLL = 0.5


class _OpenPage:
    def __init__(self) -> None:
        self.readers: set[Session] = set()
        self.contents: Page | None = None
        self.message: Message | None = None


class Lobby:
    def __init__(
        self, store: LiveGameStore, positions: Positions, tv: Tv, exhibitions: Exhibitions, bus: Bus
    ) -> None:
        self._store = store
        self._positions = positions
        self._tv = tv
        self._exhibitions = exhibitions
        self._pages: dict[int, _OpenPage] = {}
        self._reading: dict[Session, int] = {}
        self._wanted = asyncio.Event()
        bus.subscribe(SigningOut, self._leave)

    async def open_page(self, session: Session, number: int) -> None:
        contents = await self._store.page(number, _PAGE)
        self.close_page(session)
        page = self._pages.setdefault(number, _OpenPage())
        page.readers.add(session)
        self._reading[session] = number
        if not self._update(number, contents) and page.message:
            session.send(page.message)
        self._wanted.set()

    def close_page(self, session: Session) -> None:
        if (number := self._reading.pop(session, None)) is not None:
            self._pages[number].readers.remove(session)
            if not self._pages[number].readers:
                del self._pages[number]

    def open_tv(self, session: Session) -> None:
        self._tv.add(session)
        self._wanted.set()

    def close_tv(self, session: Session) -> None:
        self._tv.remove(session)

    async def run(self) -> None:
        while True:
            while self._pages or self._tv.viewers:
                with suppress(Refused):
                    await self._poll()
                await asyncio.sleep(_POLL)
            self._wanted.clear()
            await self._wanted.wait()

    async def _poll(self) -> None:
        with suppress(Refused):
            await self._exhibitions.start_if_needed()
        await asyncio.gather(*map(self._refresh, list(self._pages)))
        await self._tv.update()

    async def _refresh(self, number: int) -> None:
        self._update(number, await self._store.page(number, _PAGE))

    def _update(self, number: int, contents: Page) -> bool:
        """Send a page to its readers if it has changed, and return whether it has."""
        page = self._pages.get(number)
        if page is None or page.contents == contents:
            return False
        total, found = contents
        games = tuple(views.summary(r.game, self._positions, watchers) for r, watchers in found)
        pages = views.page_count(total, _PAGE)
        event = events.Lobby(page=number, pages=pages, total=total, games=games)
        page.contents, page.message = contents, Message.of(event)
        for reader in page.readers:
            reader.send(page.message)
        return True

    def _leave(self, event: SigningOut) -> None:
        self.close_page(event.session)
        self.close_tv(event.session)
