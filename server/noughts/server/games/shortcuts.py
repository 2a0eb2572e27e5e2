"""The usual move and the usual rematch, with no task and no future.

Those two would cost as much as all the rest of the command. A shortcut decides with the same pure
functions and commits through the same table, but only the plain success: in any other case it
returns False, or later hands the command back, and the ordinary handler starts from the beginning.
"""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from noughts.plugins import VariantFailed
from noughts.protocol import Refused, commands, replies
from noughts.server import metrics
from noughts.server.games import play
from noughts.server.games.actions import Actions
from noughts.server.games.effects import Indexer
from noughts.server.games.game import pack
from noughts.server.games.plain_move import PlainMove
from noughts.server.games.rooms import Rooms
from noughts.server.games.state import State
from noughts.server.games.table import Table, earns_ratings, seat_ids, write_of
from noughts.server.session import Session
from noughts.server.store.shapes import Effects
from noughts.server.store.store import Store

Done = Callable[[Any, commands.Command | None], None]
"""Takes the session, and the command if it is still to be done."""


class Shortcuts:
    def __init__(
        self, store: Store, table: Table, rooms: Rooms, indexer: Indexer, actions: Actions
    ) -> None:
        self._store = store
        self._now = store.clock.now
        self._table = table
        self._rooms = rooms
        self._indexer = indexer
        self._actions = actions
        self._offered: dict[str, State] = {}
        """Offers on their way to Redis. Players often ask together, and the second builds on the
        first instead of conflicting with it."""

    def move(self, session: Session, command: PlainMove, done: Done) -> bool:
        began = monotonic()
        old = self._table.trusted(command.game)
        if old is None or old.position is None or session.presence is None:
            return False
        try:
            game = play.move(old.game, old.position, session.presence.id, command, self._now())
        except (Refused, VariantFailed):
            return False
        if game is old.game or (game.end and earns_ratings(old.game, game)):
            return False
        state = State(game, pack(game), old.position.after(game.history[-1]))
        effects = self._indexer.effects(old.game, game)
        saved = partial(self._moved, session, command, state, effects, began, done)
        if effects:
            self._store.save_then(saved, write_of(old, state, effects))
        else:
            self._store.replace_then(saved, (game.id, old.record, state.record, *seat_ids(game)))
        return True

    def _moved(
        self,
        session: Session,
        command: PlainMove,
        state: State,
        effects: Effects,
        began: float,
        done: Done,
        result: object,
    ) -> None:
        if result is not True:
            done(session, command.in_full())
            return
        self._rooms.show(state)
        if effects:
            self._table.follow_up(state.game, effects)
        metrics.move_times.append(monotonic() - began)
        if command.id is not None:
            session.confirm(command.id)
        done(session, None)

    def rematch(self, session: Session, command: commands.Rematch, done: Done) -> bool:
        table = self._table
        old = self._offered.get(command.game) or table.trusted(command.game)
        if old is None or old.position is None or old.game.rated or session.presence is None:
            return False
        try:
            game, spawn = self._actions.decide_rematch(
                session.presence.id, command, old, self._now()
            )
        except Refused:
            return False
        if game is old.game:
            return False
        state, write = table.prepare(old, game)
        following = spawn and table.prepare(None, spawn)
        self._offered[game.id] = state

        def saved(result: object) -> None:
            if self._offered.get(game.id) is state:
                del self._offered[game.id]
            if result is True:
                table.committed(state, write)
                if following:
                    table.committed(*following)
                if command.id is not None:
                    session.confirm(command.id, replies.MaybeGame(game=game.rematch))
            done(session, None if result is True else command)

        self._store.save_then(saved, write, *following[1:] if following else ())
        return True
