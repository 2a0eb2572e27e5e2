"""The transitions that end a game before its rules do."""

from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.protocol.events import Reason
from noughts.server.game.change import Change, change_from
from noughts.server.game.checks import require_playing, seat_of
from noughts.server.game.clocks import clock_at
from noughts.server.game.model import End, Game, Lapse

_ABORTED = End(None, (), "aborted")


def resign(game: Game, player: str, now: int) -> Change:
    seat = seat_of(game, player)
    if game.status == "waiting":
        return call_off(game, now)
    if game.end in (End(1 - seat, (), "resigned"), _ABORTED):
        return Change(game)
    require_playing(game)
    return lose(game, seat, "resigned", now)


def abort(game: Game, player: str, now: int) -> Change:
    seat_of(game, player)
    if game.end == _ABORTED:
        return Change(game)
    if game.status != "waiting":
        require_playing(game)
        if not game.traits.practice:
            raise Refused("forbidden", "This game has an opponent waiting on you. Resign instead.")
    return call_off(game, now)


def lose(game: Game, seat: int, reason: Reason, now: int) -> Change:
    """End the game against `seat`. A rated game in which someone never moved is only aborted."""
    is_void = game.traits.rated and not game.traits.forfeits and reason != "engine_failed"
    if is_void and not both_have_moved(game):
        return call_off(game, now)
    return _end(game, End(1 - seat, (), reason), now)


def call_off(game: Game, now: int, lapse: Lapse = "withdrawn") -> Change:
    """Abort the game, with no result, unless it is over already. `lapse` is for a challenge."""
    if game.challenge and game.challenged:
        game = replace(game, challenge=replace(game.challenge, status=lapse))
    return Change(game) if game.end else _end(game, _ABORTED, now)


def both_have_moved(game: Game) -> bool:
    return 0 in game.movers and 1 in game.movers


def _end(game: Game, end: End, now: int) -> Change:
    new = replace(
        game,
        rev=game.rev + 1,
        seq=game.seq + 1,
        status="over",
        end=end,
        clock=clock_at(game, now),
        moved_at=now,
        away=(None, None),
        invite=None,
    )
    return change_from(game, new)
