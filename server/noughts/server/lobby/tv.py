"""TV: one game for all of this node's viewers, and the next when it ends."""

from time import monotonic

from noughts.protocol.events import Tv as TvEvent
from noughts.server.games.audience import Audience
from noughts.server.games.game import Game
from noughts.server.games.rooms import Rooms
from noughts.server.games.table import Table
from noughts.server.session import Message, Session


class Tv:
    def __init__(self, table: Table, rooms: Rooms, audience: Audience, linger: float) -> None:
        self._table = table
        self._rooms = rooms
        self._audience = audience
        self._linger = linger
        self._showing: Game | None = None
        self._live_at = 0.0
        self.viewers: set[Session] = set()

    def shows(self, session: Session, game: str) -> bool:
        return self._showing is not None and self._showing.id == game and session in self.viewers

    def add(self, session: Session) -> None:
        self.viewers.add(session)
        self._tune([session])

    def remove(self, session: Session) -> None:
        if session in self.viewers:
            self.viewers.remove(session)
            self._untune([session])
        if not self.viewers:
            self._showing = None

    async def follow(self, best: str | None) -> None:
        """Move to `best` once the game on show has been over for long enough to see its result."""
        if self._showing:
            state = self._rooms.state(self._showing.id)
            if state and state.game.status == "playing" and not state.game.quiet:
                self._live_at = monotonic()
            if monotonic() <= self._live_at + self._linger or best == self._showing.id:
                return
        if best is None or not self.viewers:
            return
        state = await self._table.load(best)
        if state.position and self.viewers:
            self._untune(list(self.viewers))
            self._showing, self._live_at = state.game, monotonic()
            self._tune(list(self.viewers))

    def _tune(self, sessions: list[Session]) -> None:
        if self._showing:
            message = Message.of(TvEvent(game=self._showing.id))
            for session in sessions:
                session.send(message)
            self._audience.add(self._showing.id, self._showing.players, sessions)

    def _untune(self, sessions: list[Session]) -> None:
        if game := self._showing:
            self._audience.remove(game.id, (s for s in sessions if game.id not in s.watching))
