"""Telling the connections that follow it who is online, playing and waiting."""

from noughts.protocol import events
from noughts.server.game import views
from noughts.server.game.positions import Positions
from noughts.server.jobs.tv import Tv
from noughts.server.session import Message, Session
from noughts.server.store.activity import ActivityStore


class Activity:
    def __init__(self, store: ActivityStore, tv: Tv, positions: Positions) -> None:
        self._store = store
        self._tv = tv
        self._positions = positions
        self._latest: events.Activity | None = None
        self.readers: set[Session] = set()

    async def add(self, session: Session) -> None:
        """A crowd's arrival costs one reading: all but the first are sent the latest."""
        if not self.readers or self._latest is None:
            await self.update()
        assert self._latest
        self.readers.add(session)
        session.send(Message.of(self._latest))

    def remove(self, session: Session) -> None:
        self.readers.discard(session)

    async def update(self) -> None:
        event = await self._store.read()
        if shown := self._tv.main_game():
            game, watchers = shown
            event = event.model_copy(update={"tv": views.summary(game, self._positions, watchers)})
        if event != self._latest:
            self._latest, message = event, Message.of(event)
            for reader in self.readers:
                reader.send(message)
