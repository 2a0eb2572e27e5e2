"""A stored game as clients see it."""

from typing import Any

from noughts.protocol.events import Summary
from noughts.server.games import play
from noughts.server.games.game import Game, Seat
from noughts.server.games.positions import Position, Positions
from noughts.server.session import Message


def event(game: Game, position: Position, now: int) -> Message:
    """The `game` event. It is on every move's path, so it skips the typed `events.Game`."""
    return Message(
        {
            "type": "game",
            "game": game.id,
            "seq": game.seq,
            "rev": game.rev,
            "variant": game.variant,
            "mode": game.mode,
            "status": game.status,
            "rated": game.rated,
            "private": game.private,
            "seats": _seats(game, now),
            "turn": len(game.history) & 1,
            "rows": position.rows,
            "legal": position.legal if game.status == "playing" else (),
            "history": game.history,
            "regions": position.regions,
            "clock": game.clock and _clock(game, now),
            "outcome": game.end and game.end._asdict(),
            "rematch": game.offers,
            "next": game.rematch,
        }
    )


def summary(game: Game, positions: Positions, watchers: int = 0) -> Summary:
    rows, regions = positions.picture(game.variant, game.history)
    return Summary.model_validate(
        {
            "game": game.id,
            "variant": game.variant,
            "mode": game.mode,
            "status": game.status,
            "rated": game.rated,
            "private": game.private,
            "seats": [_seat(seat, None, 0) for seat in game.seats],
            "rows": rows,
            "regions": regions,
            "moves": len(game.history),
            "outcome": game.end and game.end._asdict(),
            "started": game.started,
            "watchers": watchers,
        }
    )


def _seats(game: Game, now: int) -> tuple[dict[str, Any] | None, ...]:
    (first, second), (first_away, second_away) = game.seats, game.away
    return _seat(first, first_away, now), _seat(second, second_away, now)


def _seat(seat: Seat | None, until: int | None, now: int) -> dict[str, Any] | None:
    if seat is None:
        return None
    player, name, kind, rating, provisional, change = seat
    return {
        "id": player,
        "name": name,
        "kind": kind,
        "rating": rating,
        "provisional": provisional,
        "change": change,
        "away": None if until is None else max(0, until - now) / 1000,
    }


def _clock(game: Game, now: int) -> dict[str, Any] | None:
    clock = play.clock_at(game, now)
    return clock and {
        "initial": clock.initial / 1000,
        "increment": clock.increment / 1000,
        "remaining": (clock.left[0] / 1000, clock.left[1] / 1000),
        "running": play.running_seat(game),
    }
