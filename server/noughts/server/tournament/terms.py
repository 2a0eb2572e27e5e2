"""A new tournament's terms, from what its organiser asked for."""

from noughts.protocol import Refused, commands
from noughts.server.game.clocks import USUAL_CLOCK, ms, new_clock
from noughts.server.game.model import Seat
from noughts.server.names import clean_name
from noughts.server.tournament.entries import Created

LONGEST_NAME = 60
_USUAL_MINUTES, _USUAL_ROUNDS = 10, 5
_LONGEST_CLOCK = 3600, 60
_LARGEST_ROUND_ROBIN = 100
_MOST_DAYS_AHEAD = 30
_LATE = 60
"""A start this many seconds ago is taken for now, as the organiser's clock may be slow."""


def new_terms(
    command: commands.CreateTournament,
    variant: str,
    organiser: Seat,
    engines: int,
    codes: tuple[str, str],
    now: int,
    unix: float,
    max_entrants: int,
) -> Created:
    """`codes` are its id and its invite. `max_entrants` is the server's limit."""
    format = command.format
    if command.minutes is not None and format != "arena":
        raise Refused("bad_message", "Only an arena has `minutes`.")
    if command.rounds is not None and format != "swiss":
        raise Refused("bad_message", "Only a Swiss has `rounds`.")
    _check_clock(command.clock)
    _check_start(command.starts, unix)
    most = min(max_entrants, _LARGEST_ROUND_ROBIN) if format == "round-robin" else max_entrants
    size = command.max_entrants or most
    if size > most:
        raise Refused("bad_message", f"A tournament of this format takes {most} entrants at most.")
    if engines > size:
        raise Refused("bad_message", f"{engines} engines do not fit among {size} entrants.")
    clock = new_clock(command.clock) if command.clock else USUAL_CLOCK
    return Created(
        now,
        *codes,
        name=clean_name(command.name, LONGEST_NAME),
        format=format,
        variant=variant,
        organiser=organiser,
        rated=command.rated,
        private=command.private,
        allow=command.allow,
        initial=clock.initial,
        increment=clock.increment,
        rest=round(command.rest * 1000),
        length=ms(60 * (command.minutes or _USUAL_MINUTES)) if format == "arena" else None,
        rounds=(command.rounds or _USUAL_ROUNDS) if format == "swiss" else None,
        max_entrants=size,
        created=int(unix),
        starts=command.starts,
    )


def _check_clock(clock: commands.TimeControl | None) -> None:
    initial, increment = _LONGEST_CLOCK
    if clock and (clock.initial > initial or clock.increment > increment):
        text = f"A tournament's clock is at most {initial} seconds, plus {increment} for each move."
        raise Refused("bad_message", text)


def _check_start(starts: float | None, unix: float) -> None:
    if starts is not None and starts < unix - _LATE:
        raise Refused("bad_message", "That start is in the past.")
    if starts is not None and starts > unix + _MOST_DAYS_AHEAD * 86_400:
        raise Refused("bad_message", f"A start is at most {_MOST_DAYS_AHEAD} days ahead.")
