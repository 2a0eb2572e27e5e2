"""TV: one game for all of this node's viewers, and the next when it ends."""

from collections.abc import Collection
from time import monotonic

from noughts.protocol import events
from noughts.server.game.model import Game
from noughts.server.live.cache import Cache
from noughts.server.live.spectators import Spectators
from noughts.server.session import Message, Session
from noughts.server.store.live_games import LiveGameStore

_PAGE = 20
_MOST_PAGES = 50


class Tv:
    def __init__(
        self, store: LiveGameStore, cache: Cache, spectators: Spectators, linger: float
    ) -> None:
        self._store = store
        self._cache = cache
        self._spectators = spectators
        self._linger = linger
        self._showing: Game | None = None
        self._live_at = 0.0
        self.viewers: set[Session] = set()

    def add(self, session: Session) -> None:
        self.viewers.add(session)
        self._start([session])

    def remove(self, session: Session) -> None:
        if session in self.viewers:
            self.viewers.remove(session)
            self._stop([session])
        if not self.viewers:
            self._showing = None

    async def update(self) -> None:
        """Go on to the best game once this one has been over for long enough to see its result."""
        if self._showing:
            state = self._cache.state(self._showing.id)
            if state and state.game.status == "playing" and not state.game.quiet:
                self._live_at = monotonic()
            if monotonic() <= self._live_at + self._linger:
                return
        best = await self._best() if self.viewers else None
        if best and self.viewers and not (self._showing and self._showing.id == best.id):
            self._stop(self.viewers)
            self._showing, self._live_at = best, monotonic()
            self._start(self.viewers)

    async def _best(self) -> Game | None:
        """The first live game that this server can draw: it may lack the variant of another."""
        for number in range(1, _MOST_PAGES + 1):
            page = await self._store.page(number, _PAGE)
            for record, _ in page.games:
                if self._cache.state_of(record).position.fault is None:
                    return record.game
            if number * _PAGE >= page.total:
                break
        return None

    def _start(self, sessions: Collection[Session]) -> None:
        if self._showing:
            message = Message.of(events.Tv(game=self._showing.id))
            for session in sessions:
                session.send(message)
            self._spectators.start_tv(self._showing, sessions)

    def _stop(self, sessions: Collection[Session]) -> None:
        if self._showing:
            self._spectators.stop_tv(self._showing.id, sessions)
