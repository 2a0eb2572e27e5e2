"""The commands that open and close a game for a watcher."""

from collections.abc import Callable

from noughts.protocol import Refused, commands, replies
from noughts.server.catalog import Catalog
from noughts.server.codes import read_code
from noughts.server.games.actions import opened
from noughts.server.games.audience import Audience
from noughts.server.games.rooms import Room, Rooms
from noughts.server.games.state import State
from noughts.server.games.table import Table
from noughts.server.session import Session


class Watching:
    def __init__(
        self, table: Table, rooms: Rooms, audience: Audience, catalog: Catalog, limit: int
    ) -> None:
        self._table = table
        self._rooms = rooms
        self._audience = audience
        self._catalog = catalog
        self._limit = limit
        self.sees_on_tv: Callable[[Session, str], bool] = lambda session, game: False

    async def open(self, session: Session, pasted: str) -> State:
        """A game that this client may look at."""
        player = session.player.id
        state = await self._table.load(read_code(pasted))
        if state.game.private and player not in state.game.players:
            raise Refused("forbidden", "This game is private.")
        self._catalog.require_position(state)
        return state

    async def watch(self, session: Session, command: commands.Watch) -> replies.Opened:
        game = (await self.open(session, command.game)).game
        if session.player.id not in game.players and game.id not in session.watching:
            self._make_room(session)
            session.watching += (game.id,)
        await self._audience.add(game.id, game.players, [session], command.follow)
        return opened(game, session.player.id)

    async def unwatch(self, session: Session, command: commands.Unwatch) -> None:
        self._stop(read_code(command.game), [session])

    def leave(self, session: Session) -> None:
        for game in session.watching:
            self._stop(game, [session])

    def pass_on(self, room: Room) -> None:
        """Move a game's followers to its rematch, all in one step."""
        if room.followers and room.state and (rematch := room.state.game.rematch):
            followers = list(room.followers)
            room.followers = None
            self._stop(room.id, followers)
            for session in followers:
                if rematch not in session.watching:
                    session.watching += (rematch,)
            self._audience.add_followers(room, rematch, followers)

    def _stop(self, game: str, sessions: list[Session]) -> None:
        for session in sessions:
            session.watching = tuple([other for other in session.watching if other != game])
        self._audience.remove(game, [s for s in sessions if not self.sees_on_tv(s, game)])

    def _make_room(self, session: Session) -> None:
        if len(session.watching) < self._limit:
            return
        for game in session.watching:
            state = self._rooms.state(game)
            if state is None or state.game.status == "over":
                self._stop(game, [session])
                return
        raise Refused(
            "rate_limited", f"One connection can watch {self._limit} games. Unwatch one first."
        )
