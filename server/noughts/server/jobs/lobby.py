"""The pages of live games that this node's connections follow."""

import asyncio
from typing import NamedTuple

from noughts.protocol import events
from noughts.server.game import views
from noughts.server.game.positions import Positions
from noughts.server.session import Message, Session
from noughts.server.store.live_games import Filter, Listed, LiveGameStore, Page

_PAGE = 12
_MOST_DISPLACED = 24


class _Address(NamedTuple):
    wanted: Filter
    number: int


class _OpenPage:
    def __init__(self) -> None:
        self.readers: set[Session] = set()
        self.contents: Page | None = None
        self.message: Message | None = None

    def shown(self) -> list[str]:
        """The ids of its games, with those that were displaced first."""
        listed = [*self.contents.kept, *self.contents.games] if self.contents else []
        return [record.game.id for record, _ in listed]


class Lobby:
    def __init__(self, store: LiveGameStore, positions: Positions) -> None:
        self._store = store
        self._positions = positions
        self._pages: dict[_Address, _OpenPage] = {}
        self.readers: dict[Session, _Address] = {}

    async def add(self, session: Session, wanted: Filter, number: int) -> None:
        address = _Address(wanted, number)
        contents = await self._read(address)
        self.remove(session)
        page = self._pages.setdefault(address, _OpenPage())
        page.readers.add(session)
        self.readers[session] = address
        if not self._send(address, contents) and page.message:
            session.send(page.message)

    def remove(self, session: Session) -> None:
        if address := self.readers.pop(session, None):
            self._pages[address].readers.remove(session)
            if not self._pages[address].readers:
                del self._pages[address]

    def shows_exhibitions(self) -> bool:
        """Whether an open page would list an exhibition of any variant."""
        return any(not wanted.variant and wanted.kind != "people" for wanted, _ in self._pages)

    async def update(self) -> None:
        await asyncio.gather(*map(self._refresh, list(self._pages)))

    async def _refresh(self, address: _Address) -> None:
        self._send(address, await self._read(address))

    async def _read(self, address: _Address) -> Page:
        keep = self._pages[address].shown() if address in self._pages else []
        contents = await self._store.page(*address, _PAGE, keep)
        return contents._replace(kept=contents.kept[:_MOST_DISPLACED])

    def _send(self, address: _Address, contents: Page) -> bool:
        """Send a page to its readers if it has changed, and return whether it has."""
        page = self._pages.get(address)
        if page is None or page.contents == contents:
            return False
        event = events.Lobby(
            page=address.number,
            pages=views.page_count(contents.total, _PAGE),
            total=contents.total,
            games=self._summaries(contents.games),
            variant=address.wanted.variant,
            kind=address.wanted.kind,
            displaced=self._summaries(contents.kept),
        )
        page.contents, page.message = contents, Message.of(event)
        for reader in page.readers:
            reader.send(page.message)
        return True

    def _summaries(self, listed: Listed) -> tuple[events.Summary, ...]:
        return tuple(views.summary(r.game, self._positions, watchers) for r, watchers in listed)
