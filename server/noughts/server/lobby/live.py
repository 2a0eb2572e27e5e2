"""The list of live games, and with it TV and exhibitions, kept going only while somebody looks.

The list is polled: that costs the same however many moves are being made, and small boards
need no more than two frames a second.
"""

import asyncio
from contextlib import suppress
from time import monotonic

from noughts.protocol import Refused, commands, events
from noughts.server.games import views
from noughts.server.games.game import unpack
from noughts.server.games.positions import Positions
from noughts.server.lobby.stand_ins import StandIns
from noughts.server.lobby.tv import Tv
from noughts.server.players.records import page_count
from noughts.server.session import Message, Session
from noughts.server.store.store import Live, Store

_PAGE = 12
_POLL = 0.5


class _Page:
    def __init__(self) -> None:
        self.readers: set[Session] = set()
        self.contents: object = None
        self.message: Message | None = None


class LiveGames:
    def __init__(
        self, store: Store, positions: Positions, tv: Tv, stand_ins: StandIns, linger: float
    ) -> None:
        self._store = store
        self._positions = positions
        self._tv = tv
        self._stand_ins = stand_ins
        self._linger = linger
        self._pages: dict[int, _Page] = {}
        self._reading: dict[Session, int] = {}
        self._wanted = asyncio.Event()
        self._stage_taken_at = -linger

    async def watch_lobby(self, session: Session, command: commands.WatchLobby) -> None:
        live = await self._store.live([command.page], _PAGE)
        self._close_page(session)
        page = self._pages.setdefault(command.page, _Page())
        self._update([command.page], live)
        page.readers.add(session)
        self._reading[session] = command.page
        if page.message:
            session.send(page.message)
        self._wanted.set()

    async def unwatch_lobby(self, session: Session, command: commands.UnwatchLobby) -> None:
        self._close_page(session)

    async def watch_tv(self, session: Session, command: commands.WatchTv) -> None:
        self._tv.add(session)
        self._wanted.set()

    async def unwatch_tv(self, session: Session, command: commands.UnwatchTv) -> None:
        self._tv.remove(session)

    def leave(self, session: Session) -> None:
        self._close_page(session)
        self._tv.remove(session)

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            while self._pages or self._tv.viewers:
                with suppress(Refused):
                    await self._poll()
                await asyncio.sleep(_POLL)

    async def _poll(self) -> None:
        numbers = list(self._pages)
        live = await self._store.live(numbers, _PAGE)
        if not live.stage_is_free:
            self._stage_taken_at = monotonic()
        elif monotonic() >= self._stage_taken_at + self._linger:
            await self._stand_ins.exhibit()
            live = await self._store.live(numbers, _PAGE)
        self._update(numbers, live)
        await self._tv.follow(live.best)

    def _update(self, numbers: list[int], live: Live) -> None:
        for number, entries in zip(numbers, live.pages, strict=True):
            page = self._pages.get(number)
            if page is None or page.contents == (live.total, entries):
                continue
            games = tuple(views.summary(unpack(r), self._positions, n) for r, n in entries)
            pages = page_count(live.total, _PAGE)
            event = events.Lobby(page=number, pages=pages, total=live.total, games=games)
            page.contents, page.message = (live.total, entries), Message.of(event)
            for reader in page.readers:
                reader.send(page.message)

    def _close_page(self, session: Session) -> None:
        if (number := self._reading.pop(session, None)) is not None:
            self._pages[number].readers.remove(session)
            if not self._pages[number].readers:
                del self._pages[number]
