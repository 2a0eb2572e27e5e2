"""The `move` command, in every case. `shortcuts` takes the usual one first."""

from time import monotonic

from noughts.protocol import Refused
from noughts.protocol.commands import Move
from noughts.server import metrics
from noughts.server.games import play
from noughts.server.games.game import Game
from noughts.server.games.positions import Positions
from noughts.server.games.rooms import Rooms
from noughts.server.games.state import State
from noughts.server.games.table import Table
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
            metrics.move_times.append(monotonic() - began)
        else:
            raise Refused("game_over", "The variant's rules failed, so the game was aborted.")

    def _resend(self, record: bytes, session: Session) -> None:
        if record:
            self._rooms.show_record(record, (session,))
