"""The transitions of a finished game: offering a rematch, and what becomes of the offer."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.game.change import Change, change_from
from noughts.server.game.checks import seat_of
from noughts.server.game.model import Game, Seat, with_seat
from noughts.server.game.starts import Origin, successor

_NO_OFFERS = False, False


def rematch(
    game: Game,
    player: str,
    accept: bool,
    seat_now: Callable[[Seat], Seat],
    new_origin: Callable[[], Origin],
    now: int,
    reason: str | None = None,
) -> Change:
    """Offer, withdraw or decline. Once both seats have offered, the rematch is spawned."""
    seat = seat_of(game, player)
    if game.traits.forfeits:
        raise Refused("forbidden", "A tournament's game has no rematch. Send a challenge instead.")
    if game.status != "over":
        raise Refused("forbidden", "Finish this game before asking for a rematch.")
    first, second = game.seats
    if first is None or second is None:
        raise Refused("forbidden", "Nobody joined this game, so there is no one to ask.")
    offers = with_seat(game.rematch_offers, seat, True) if accept else _NO_OFFERS
    if accept and len(game.players) == 1:
        offers = (True, True)
    if game.rematch or offers == game.rematch_offers:
        return Change(game)
    if not accept:
        how = "withdrawn" if game.rematch_offers[seat] else "declined"
        return _end_offer(game, seat, how, reason)
    if offers != (True, True):
        return Change(replace(game, rev=game.rev + 1, rematch_offers=offers, offer_ended=None))
    first, second = (
        seat_now(Seat(each.id, each.name, each.kind, registered=each.registered))
        for each in (first, second)
    )
    seats, (wins, losses, draws) = (first, second), running_score(game)
    if game.traits.swaps_seats:
        seats, seat, wins, losses = (second, first), 1 - seat, losses, wins
    spawn = successor(game, seats, new_origin(), now)
    spawn = replace(spawn, starter=seat, earlier=(wins, losses, draws))
    agreed = replace(
        game, rev=game.rev + 1, rematch_offers=offers, rematch=spawn.id, away=(None, None)
    )
    return change_from(game, agreed, spawn)


def withdraw(game: Game, player: str) -> Change:
    """End the player's own offer, and leave the opponent's alone."""
    seat = seat_of(game, player)
    return _end_offer(game, seat, "withdrawn") if game.offered_by == seat else Change(game)


def review_offer(game: Game, present: Mapping[str, bool], now: int, grace: int) -> Change:
    """End an offer whose maker has left, or whose receiver has been gone for `grace`."""
    if (maker := game.offered_by) is None:
        return Change(game)
    is_here = [present[player] for player in game.players]
    if not is_here[maker]:
        return _end_offer(game, maker, "left")
    other = 1 - maker
    until = None if is_here[other] else game.away[other] or now + grace
    if until and until <= now:
        return _end_offer(game, other, "left")
    if until == game.away[other]:
        return Change(game)
    return Change(replace(game, rev=game.rev + 1, away=with_seat(game.away, other, until)))


def running_score(game: Game) -> tuple[int, int, int]:
    """Each seat's wins, and the draws, in this game and those that it is a rematch of."""
    first, second, draws = game.earlier
    if game.end is None or game.end.reason == "aborted" or game.traits.practice:
        return game.earlier
    winner = game.end.winner
    return first + (winner == 0), second + (winner == 1), draws + (winner is None)


def _end_offer(game: Game, seat: int, how: str, reason: str | None = None) -> Change:
    ended = replace(
        game,
        rev=game.rev + 1,
        rematch_offers=_NO_OFFERS,
        offer_ended=(seat, how),
        refusal=reason,
        away=(None, None),
    )
    return Change(ended)
