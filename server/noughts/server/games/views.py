"""A stored game as clients see it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple

from noughts.protocol.events import Summary
from noughts.server.games import play
from noughts.server.games.game import RATED, Game, Seat
from noughts.server.games.positions import Position, Positions
from noughts.server.session import Message


class _Seat(Seat, frozen=True, array_like=False):
    away: float | None = None


class _Event(Struct, tag_field="type", tag="game", gc=False):
    """`events.Game` without validation, because one is built and encoded for every move."""

    game: str
    seq: int
    rev: int
    variant: str
    mode: str
    status: str
    rated: bool
    private: bool
    seats: object
    turn: int
    rows: object
    legal: object
    history: object
    regions: object
    clock: object
    outcome: object
    rematch: object
    next: str | None


def event(game: Game, seats: object, position: Position, now: int) -> Message:
    """`seats` is from `shown_seats`, and can be kept for as long as the game has the same ones."""
    return Message(
        _Event(
            game.id,
            game.seq,
            game.rev,
            game.variant,
            game.mode,
            game.status,
            game.mode in RATED,
            game.private,
            seats if game.away == (None, None) else _absent(game, now),
            len(game.history) & 1,
            position.rows,
            position.legal if game.status == "playing" else (),
            game.history,
            position.regions,
            game.clock and _clock(game, now),
            game.end and asdict(game.end),
            game.offers,
            game.rematch,
        )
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
            "seats": [seat and asdict(seat) for seat in game.seats],
            "rows": rows,
            "regions": regions,
            "moves": len(game.history),
            "outcome": game.end and asdict(game.end),
            "started": game.started,
            "watchers": watchers,
        }
    )


def shown_seats(seats: tuple[Seat | None, Seat | None]) -> tuple[Seat | None, Seat | None]:
    first, second = seats
    return first and _Seat(*astuple(first)), second and _Seat(*astuple(second))


def _absent(game: Game, now: int) -> list[Seat | None]:
    return [
        seat and _Seat(**asdict(seat), away=until and max(0, until - now) / 1000)
        for seat, until in zip(game.seats, game.away, strict=True)
    ]


def _clock(game: Game, now: int) -> dict[str, Any] | None:
    clock = play.clock_at(game, now)
    if clock is None:
        return None
    return {
        "initial": clock.initial / 1000,
        "increment": clock.increment / 1000,
        "remaining": (clock.left[0] / 1000, clock.left[1] / 1000),
        "running": play.running_seat(game),
    }
