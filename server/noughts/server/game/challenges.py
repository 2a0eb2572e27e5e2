"""A challenge is a waiting game whose free seat is kept for one player. These end it unaccepted."""

from collections.abc import Mapping

from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.game.change import Change
from noughts.server.game.endings import call_off
from noughts.server.game.model import Game


def decline(game: Game, player: str, reason: str | None, now: int) -> Change:
    if game.challenge is None or game.challenge.player.id != player:
        raise Refused("forbidden", "That is not a challenge to you.")
    if game.challenge.status == "accepted":
        raise Refused("forbidden", "You have accepted this challenge already.")
    if game.end:
        return Change(game)
    return call_off(replace(game, refusal=reason), now, "declined")


def review(game: Game, present: Mapping[str, bool], now: int, lifetime: int, grace: int) -> Change:
    """End a challenge that is too old, or one of whose players has been gone for `grace`."""
    assert game.challenge
    first, second = (
        None if present[(seat or game.challenge.player).id] else until or now + grace
        for seat, until in zip(game.seats, game.away, strict=True)
    )
    if any(until and until <= now for until in (first, second)):
        return call_off(game, now, "left")
    if now >= game.moved_at + lifetime:
        return call_off(game, now, "expired")
    if (first, second) == game.away:
        return Change(game)
    return Change(replace(game, rev=game.rev + 1, away=(first, second)))
