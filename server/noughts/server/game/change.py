"""What a transition returns.

A transition is a pure function of a game, a command and the time. It returns a `Change` or raises
`Refused`. Where a repeated command has nothing left to do, it returns `Change(game)` with the very
game that it was given.
"""

from msgspec import Struct

from noughts.server.game.model import End, Game


class EngineToMove(Struct, frozen=True, gc=False):
    """An engine's turn has begun."""

    game: Game


class GameEnded(Struct, frozen=True, gc=False):
    game: Game
    end: End


GameEvent = EngineToMove | GameEnded


class Change(Struct, frozen=True, gc=False):
    game: Game
    spawn: Game | None = None
    """A new game that is stored together with this change, such as a rematch."""
    events: tuple[GameEvent, ...] = ()
    """Published on the server that stores the change, once it is stored."""


def change_from(old: Game | None, new: Game, spawn: Game | None = None) -> Change:
    """The change from `old` to `new`, with its events. `old` is `None` for a new game."""
    events: tuple[GameEvent, ...] = ()
    if new.end:
        if not (old and old.end):
            events = (GameEnded(new, new.end),)
    elif new.engine_to_move and not (old and old.seq == new.seq):
        events = (EngineToMove(new),)
    if spawn:
        events += change_from(None, spawn).events
    return Change(new, spawn, events)
