"""A game's clock. It is stored as of the last move, and worked out for any later time."""

from noughts.protocol.commands import TimeControl
from noughts.server.game.model import Clock, Game


def ms(seconds: float) -> int:
    return max(1, round(seconds * 1000))


def new_clock(control: TimeControl) -> Clock:
    return Clock.new(ms(control.initial), round(control.increment * 1000))


def is_running(game: Game) -> bool:
    """Whether the seat to move is on the clock. An engine has a deadline for each move instead."""
    seat = game.seats[game.turn]
    return bool(game.clock and game.status == "playing" and seat and seat.kind != "engine")


def time_left(game: Game, clock: Clock, now: int) -> tuple[int, int]:
    """Each seat's time at `now`."""
    first, second = clock.left
    used = now - game.moved_at
    if used <= 0 or not is_running(game):
        return first, second
    return (first, max(0, second - used)) if game.turn else (max(0, first - used), second)


def clock_at(game: Game, now: int) -> Clock | None:
    """The game's clock, with the time since the last move taken off."""
    clock = game.clock
    return clock and Clock(clock.initial, clock.increment, time_left(game, clock, now))
