"""A game's clock. It is stored as of the last move, and worked out for any later time."""

from noughts.protocol.commands import TimeControl
from noughts.server.game.model import Clock, Game

USUAL_CLOCK = Clock.new(60_000, 2000)


def ms(seconds: float) -> int:
    return max(1, round(seconds * 1000))


def new_clock(control: TimeControl) -> Clock:
    return Clock.new(ms(control.initial), round(control.increment * 1000))


def is_running(game: Game) -> bool:
    """Whether the seat to move is on the clock. An engine has a deadline for each move instead."""
    if game.clock is None or game.status != "playing":
        return False
    seat = game.seats[game.turn]
    return seat is not None and seat.kind != "engine"


def time_left(clock: Clock, running: int | None, used: int) -> tuple[int, int]:
    """Each seat's time, once the `running` one has used so much of it."""
    if used <= 0 or running is None:
        return clock.left
    first, second = clock.left
    if running:
        return first, second - used if second > used else 0
    return first - used if first > used else 0, second


def clock_at(game: Game, now: int) -> Clock | None:
    """The game's clock, with the time since the last move taken off."""
    if (clock := game.clock) is None:
        return None
    running = game.turn if is_running(game) else None
    return Clock(clock.initial, clock.increment, time_left(clock, running, now - game.moved_at))
