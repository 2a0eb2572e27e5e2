"""The `move` command, and its shortcut."""

from collections.abc import Callable
from time import monotonic

from noughts.plugins import VariantFailed
from noughts.protocol import Refused
from noughts.protocol.commands import Move
from noughts.server import metrics
from noughts.server.games import play
from noughts.server.games.game import Game
from noughts.server.games.positions import Positions
from noughts.server.games.rooms import Rooms
from noughts.server.games.state import State
from noughts.server.games.table import Table, earns_ratings
from noughts.server.session import Session
from noughts.server.store.store import Store


class Moves:
    def __init__(self, store: Store, table: Table, rooms: Rooms, positions: Positions) -> None:
        self._store = store
        self._table = table
        self._rooms = rooms
        self._positions = positions

    async def move(self, session: Session, command: Move) -> None:
        began, player = monotonic(), session.player.id
        seen: list[State] = []

        def decide(state: State, now: int) -> Game:
            if state.position is None:
                raise self._positions.missing(state.game.variant)
            seen[:] = [state]
            return play.move(state.game, state.position, player, command, now)

        game = await self._table.change(command.game, decide)
        if game is seen[0].game:
            if command.id is None:  # A repeat, whose only acknowledgement is the state.
                await self._store.load(game.id, then=lambda record: self._resend(record, session))
        elif command.seq in game.answered:
            metrics.MOVES.observe(monotonic() - began)
        else:
            raise Refused("game_over", "The variant's rules failed, so the game was aborted.")

    def _resend(self, record: bytes, session: Session) -> None:
        if record:
            self._rooms.show_record(record, (session,))

    def shortcut(self, session: Session, command: Move, done: Callable[[bool], None]) -> bool:
        """Start the usual move, a legal one in a cached game, with no task and no future.

        Those two cost as much as all the rest of a move. Returns False, or later passes False to
        `done`, for anything unusual; `move` then deals with the command from the start.
        """
        began, table = monotonic(), self._table
        old = table.trusted(command.game)
        if old is None or old.position is None or session.presence is None:
            return False
        try:
            now = self._store.clock.now()
            game = play.move(old.game, old.position, session.presence.id, command, now)
        except (Refused, VariantFailed):
            return False
        if game is old.game or earns_ratings(old.game, game):
            return False
        state, write = table.prepare(old, game)

        def saved(result: object) -> None:
            if result is True:
                table.committed(state, write)
                metrics.MOVES.observe(monotonic() - began)
            done(result is True)

        self._store.save_then(write, saved)
        return True
