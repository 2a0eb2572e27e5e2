"""A game as clients see it. `noughts.protocol.events` alone defines the messages' fields."""

from typing import Any

from msgspec import defstruct
from msgspec.structs import asdict

from noughts.protocol import events, replies
from noughts.server.game import clocks
from noughts.server.game.model import Clock, End, Game, Seat
from noughts.server.game.modes import TRAITS
from noughts.server.game.positions import Position, Positions
from noughts.server.game.rematches import running_score


def _unchecked(model: type[events.Model]) -> Any:
    """A struct with a model's fields. It skips validation, which would cost more than a move."""
    fields = [
        name if info.is_required() else (name, Any, info.default)
        for name, info in model.model_fields.items()
    ]
    return defstruct(model.__name__, fields, kw_only=True, gc=False)


_Game = _unchecked(events.Game)
_Seat = _unchecked(events.Seat)
_Clock = _unchecked(events.Clock)
_Outcome = _unchecked(events.Outcome)
_Effect = _unchecked(events.Effect)
_Score = _unchecked(events.Score)
_OfferEnded = _unchecked(events.OfferEnded)
_SeekEnded = _unchecked(events.SeekEnded)
_RATED = frozenset(mode for mode, traits in TRAITS.items() if traits.rated)


def game_event(game: Game, position: Position, seats: object, now: int, first_move: int) -> object:
    """`seats` is from `shown_seats`, and can be kept while the game has the same `seats`.

    `first_move` is the time allowed for each first move of a rated or tournament game.
    """
    end, clock, ended = game.end, game.clock, game.offer_ended
    first, second, draws = running_score(game) if end else game.earlier
    return _Game(
        game=game.id,
        seq=game.seq,
        rev=game.rev,
        variant=game.variant,
        mode=game.mode,
        status=game.status,
        rated=game.mode in _RATED,
        private=game.private,
        seats=seats if game.away == (None, None) else shown_seats(game, now),
        turn=game.turn,
        rows=position.rows,
        legal=position.legal if game.status == "playing" else (),
        history=game.history,
        regions=position.regions,
        clock=clock and _clock(game, clock, now, first_move),
        outcome=end and _outcome(end),
        rematch=game.rematch_offers,
        next=game.rematch,
        score=_Score(wins=(first, second), draws=draws) if first or second or draws else None,
        offer_ended=ended and _OfferEnded(seat=ended[0], reason=ended[1], text=game.refusal),
        counted=game.counted,
        tournament=game.tournament,
        challenged=game.challenge and dict(shown_player(game.challenge.player)),
        movers=game.movers,
        faint=position.faint,
        effect=position.effect and _Effect(**position.effect._asdict()),
    )


def shown_seats(game: Game, now: int | None = None) -> object:
    """With `now`, an absent seat shows the seconds that it has left to return."""
    return [
        seat
        and _Seat(
            id=seat.id,
            name=seat.name,
            kind=seat.kind,
            registered=seat.registered,
            rating=seat.rating,
            provisional=seat.provisional,
            change=seat.change,
            away=None if now is None else _time_to_return(game, index, now),
        )
        for index, seat in enumerate(game.seats)
    ]


def shown_player(seat: Seat) -> events.Player:
    return events.Player(id=seat.id, name=seat.name, kind=seat.kind, registered=seat.registered)


def _time_to_return(game: Game, seat: int, now: int) -> float | None:
    if (until := game.away[seat]) is None:
        return None
    if game.clock and seat == game.turn and clocks.is_running(game):
        until = min(until, game.moved_at + game.clock.left[seat])
    return max(0, until - now) / 1000


def seek_ended(game: str | None) -> object:
    return _SeekEnded(game=game)


def summary(game: Game, positions: Positions, watchers: int = 0) -> events.Summary:
    rows, regions, faint, _ = positions.picture(game, len(game.history))
    return events.Summary.model_validate(
        {
            "game": game.id,
            "variant": game.variant,
            "mode": game.mode,
            "status": game.status,
            "rated": game.traits.rated,
            "private": game.private,
            "seats": [seat and asdict(seat) for seat in game.seats],
            "rows": rows,
            "regions": regions,
            "moves": len(game.history),
            "outcome": game.end and asdict(game.end),
            "started": game.started,
            "watchers": watchers,
            "tournament": game.tournament,
            "faint": faint,
        }
    )


def rating_point(game: Game, player: str) -> replies.RatingPoint | None:
    """The player's rating after a finished game, if that changed it."""
    for seat in game.seats:
        if seat and seat.id == player and seat.rating is not None and seat.change is not None:
            return replies.RatingPoint(
                variant=game.variant,
                game=game.id,
                time=game.started,
                rating=seat.rating + seat.change,
                change=seat.change,
            )
    return None


def page_count(total: int, size: int) -> int:
    return max(1, -(-total // size))


def _outcome(end: End) -> object:
    return _Outcome(winner=end.winner, lines=end.lines, reason=end.reason, draw=end.draw)


def _clock(game: Game, clock: Clock, now: int, first_move: int) -> object:
    running, used = game.turn if clocks.is_running(game) else None, now - game.moved_at
    first, second = clocks.time_left(clock, running, used)
    limit = None
    if running is not None and running not in game.movers and game.traits.competitive:
        limit = max(0, min(first_move, clock.left[running]) - max(0, used)) / 1000
    return _Clock(
        initial=clock.initial / 1000,
        increment=clock.increment / 1000,
        remaining=(first / 1000, second / 1000),
        running=running,
        first_move=limit,
    )
