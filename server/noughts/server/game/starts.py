"""New games, and the transitions that start one: joining and the rematch."""

from collections.abc import Callable
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.protocol.events import Kind, Mode, Player
from noughts.server.game.change import Change, change_from
from noughts.server.game.checks import seat_of
from noughts.server.game.model import Clock, Game, Seat, with_seat
from noughts.server.game.modes import TRAITS

Seats = tuple[Seat | None, Seat | None]


class Origin(Struct, frozen=True, gc=False):
    """What a new game needs that a pure function cannot make up."""

    id: str
    unix_time: int


def seat_for(player: Player) -> Seat:
    return Seat(player.id, player.name, cast(Kind, player.kind))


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
    return new_game(origin, game.variant, game.mode, seats, now, clock, game.private)


def in_turn(one: Seat, other: Seat, lead: int, coin: bool) -> Seats:
    """Seat two players. `lead` is by how much `one` has had the first seat more than `other`."""
    return (other, one) if lead > 0 or (lead == 0 and coin) else (one, other)


def join(game: Game, seat: Seat, now: int) -> Change:
    if seat.id in game.players:
        return Change(game)
    if None not in game.seats:
        shown = None if game.private else game.id
        raise Refused("seat_taken", "Someone else has already taken this seat.", shown)
    if game.status == "over":
        raise Refused("game_over", "This invite was withdrawn, or has expired.")
    new = replace(
        game,
        rev=game.rev + 1,
        seq=game.seq + 1,
        status="playing",
        seats=with_seat(game.seats, game.seats.index(None), seat),
        invite=None,
        moved_at=now,
        began=now,
    )
    return change_from(game, new)


def rematch(
    game: Game,
    player: str,
    accept: bool,
    name_now: Callable[[Seat], str],
    new_origin: Callable[[], Origin],
    now: int,
) -> Change:
    """Offer, withdraw or decline. Once both seats have offered, the rematch is spawned."""
    seat = seat_of(game, player)
    if game.status != "over":
        raise Refused("forbidden", "Finish this game before asking for a rematch.")
    first, second = game.seats
    if first is None or second is None:
        raise Refused("forbidden", "Nobody joined this game, so there is no one to ask.")
    offers = with_seat(game.rematch_offers, seat, True) if accept else (False, False)
    if accept and len(game.players) == 1:
        offers = (True, True)
    if game.rematch or offers == game.rematch_offers:
        return Change(game)
    if offers != (True, True):
        return Change(replace(game, rev=game.rev + 1, rematch_offers=offers))
    first = Seat(first.id, name_now(first), first.kind)
    second = Seat(second.id, name_now(second), second.kind)
    seats = (second, first) if game.traits.swaps_seats else (first, second)
    spawn = successor(game, seats, new_origin(), now)
    return change_from(
        game, replace(game, rev=game.rev + 1, rematch_offers=offers, rematch=spawn.id), spawn
    )
