"""A game together with its stored bytes and its position."""

from msgspec import Struct

from noughts.plugins import VariantFailed
from noughts.server.games.game import Game, unpack
from noughts.server.games.positions import Position, Positions


class State(Struct, frozen=True, gc=False):
    game: Game
    record: bytes
    position: Position | None
    """`None` if this node cannot play the variant."""


def state_of(game: Game, record: bytes, earlier: State | None, positions: Positions) -> State:
    """Reuses the position of an `earlier` state of the game that is at most a move behind."""
    if earlier and earlier.position:
        before, history = earlier.game.history, game.history
        if history == before:
            return State(game, record, earlier.position)
        if history and history[:-1] == before:
            try:
                return State(game, record, earlier.position.after(history[-1]))
            except VariantFailed:
                return State(game, record, None)
    return State(game, record, positions.at(game.variant, game.history))


def read_state(record: bytes, earlier: State | None, positions: Positions) -> State:
    if earlier and earlier.record == record:
        return earlier
    return state_of(unpack(record), record, earlier, positions)
