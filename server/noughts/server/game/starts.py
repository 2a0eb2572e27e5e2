"""New games, and the transitions that start one: joining, and beginning once both are there."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.protocol.events import Kind, Mode, Player
from noughts.server.game.change import Change, change_from
from noughts.server.game.checks import seat_of
from noughts.server.game.model import Challenge, Clock, Game, Seat, with_seat
from noughts.server.game.moderation import renamed
from noughts.server.game.modes import TRAITS

Seats = tuple[Seat | None, Seat | None]

_LAPSES = {
    "declined": "was declined",
    "withdrawn": "was withdrawn",
    "left": "lapsed when one of you left",
    "expired": "has expired",
}


class Origin(Struct, frozen=True, gc=False):
    """What a new game needs that a pure function cannot make up."""

    id: str
    unix_time: int


def seat_for(player: Player) -> Seat:
    return Seat(player.id, player.name, cast(Kind, player.kind), registered=player.registered)


def new_game(
    origin: Origin,
    variant: str,
    mode: Mode,
    seats: Seats,
    now: int,
    clock: Clock | None = None,
    private: bool = False,
    invite: str | None = None,
) -> Game:
    """A game before its first move. With a free seat it waits for whoever has its `invite`."""
    return Game(
        origin.id,
        variant,
        mode,
        "playing" if seats[0] and seats[1] else "waiting",
        origin.unix_time,
        moved_at=now,
        format=2,
        began=now,
        clock=clock,
        private=private or TRAITS[mode].one_screen,
        invite=invite,
        seats=seats,
    )


def successor(game: Game, seats: Seats, origin: Origin, now: int) -> Game:
    """A new game on the same terms."""
    clock = game.clock and Clock.new(game.clock.initial, game.clock.increment)
    new = new_game(origin, game.variant, game.mode, seats, now, clock, game.private)
    if game.versions or game.direct:
        return replace(new, versions=game.versions, direct=game.direct)
    return new


def in_turn(one: Seat, other: Seat, lead: int, coin: bool) -> Seats:
    """Seat two players. `lead` is by how much `one` has had the first seat more than `other`."""
    return (other, one) if lead > 0 or (lead == 0 and coin) else (one, other)


def join(game: Game, seat: Seat, now: int, host_is_here: bool = True) -> Change:
    """Take the free seat. A timed game goes on waiting until its host is there too."""
    if seat.id in game.players:
        return Change(game)
    if game.challenge:
        game = _accept(game, game.challenge, seat.id)
    if None not in game.seats:
        shown = None if game.private else game.id
        raise Refused("seat_taken", "Someone else has already taken this seat.", shown)
    if game.status == "over":
        raise Refused("game_over", "This invite was withdrawn, or has expired.")
    free = game.seats.index(None)
    seated = replace(game, seats=with_seat(game.seats, free, seat), invite=None)
    if game.is_timed and not host_is_here and not game.challenge:
        return Change(replace(seated, rev=game.rev + 1))
    return begin(replace(seated, starter=free), now)


def _accept(game: Game, challenge: Challenge, player: str) -> Game:
    if player != challenge.player.id:
        raise Refused("forbidden", f"This is a challenge to {challenge.player.name}.")
    if game.end:
        raise Refused("game_over", f"This challenge {_LAPSES[challenge.status]}.")
    return replace(game, challenge=replace(challenge, status="accepted"), away=(None, None))


def begin(game: Game, now: int) -> Change:
    """Start a waiting game whose seats are both taken."""
    new = replace(
        game, rev=game.rev + 1, seq=game.seq + 1, status="playing", moved_at=now, began=now
    )
    return change_from(game, new)


def rename(game: Game, player: Player) -> Change:
    """Bring a name up to date, in a game that has not begun."""
    seat_of(game, player.id)
    return Change(renamed(game, seat_for(player)) if game.status == "waiting" else game)
