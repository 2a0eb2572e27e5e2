"""The value of the position, live, for watchers."""

from collections.abc import Collection
from contextlib import suppress

from noughts.plugins import EngineFailed, Pool, VariantFailed
from noughts.protocol import events
from noughts.server.games.game import Game
from noughts.server.games.rooms import Room
from noughts.server.session import Message, Session
from noughts.server.tasks import Tasks


def is_secret(game: Game) -> bool:
    """Whether knowing the best move could help a person to rating points."""
    people = any(seat and seat.kind == "human" for seat in game.seats)
    return game.rated and game.status != "over" and people


class Values:
    """Tells the value of the latest position, skipping any that the solver is too slow for."""

    def __init__(self, pool: Pool, tasks: Tasks) -> None:
        self._pool = pool
        self._tasks = tasks
        self._unsolved: set[str] = set()
        self._solving: set[Room] = set()

    def announce(self, room: Room, only: Collection[Session] | None = None) -> None:
        """Tell the room's watchers, or `only` some. A known value shares its move's packet."""
        state = room.state
        if not room.watchers or not state or not state.position or is_secret(state.game):
            return
        if value := state.position.value:
            game, (winner, moves) = state.game, value
            event = events.Value(game=game.id, seq=game.seq, winner=winner, moves=moves)
            message = Message.of(event)
            for session in room.watchers if only is None else room.watchers.intersection(only):
                session.send(message)
        elif state.game.variant not in self._unsolved and room not in self._solving:
            self._solving.add(room)
            self._tasks.spawn(self._solve(room))

    async def _solve(self, room: Room) -> None:
        try:
            with suppress(EngineFailed, VariantFailed):
                while (state := room.state) and state.position and not state.position.value:
                    value = await self._pool.value(state.game.variant, state.game.history)
                    if value is None:
                        self._unsolved.add(state.game.variant)
                        return
                    state.position.value = value.winner, value.moves
                self.announce(room)
        finally:
            self._solving.remove(room)
