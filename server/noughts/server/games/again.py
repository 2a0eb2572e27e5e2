"""Undo and rematch: pure, like `play`, but each may also make a new game."""

from msgspec.structs import replace

from noughts.protocol import Refused
from noughts.server.games import play
from noughts.server.games.game import Clock, Game, with_seat

Change = tuple[Game, Game | None]
"""A game's new state, and the game that it gives rise to."""


def require_casual(game: Game, what: str) -> None:
    if game.mode not in ("self", "engine"):
        raise Refused(
            "forbidden", f"{what} only in unrated games against the computer and on one screen."
        )


def undo(game: Game, player: str, seq: int, new_id: str, now: int) -> Change:
    seat = play.seat_of(game, player)
    require_casual(game, "You can undo")
    moves = len(game.history)
    answered = game.mode == "engine" and moves > 0 and game.turn == seat
    overtaken = answered and game.answered[-1] == seq == game.seq - 1
    if seq != game.seq and not overtaken:
        raise Refused("stale", "The game has moved on since the position that you wanted to undo.")
    if game.end and game.end.reason == "aborted":
        raise Refused("game_over", "This game was aborted.")
    kept = moves - (2 if answered else 1)
    if kept < 0:
        raise Refused("forbidden", "You have no move to take back.")
    earlier = replace(
        game,
        history=game.history[:kept],
        answered=game.answered[:kept],
        clock=play.clock_at(game, now),
        moved_at=now,
        quiet=False,
    )
    if game.status == "playing":
        return replace(earlier, rev=game.rev + 1, seq=game.seq + 1), None
    if game.fork:
        return game, None
    fork = replace(
        _successor(game, new_id, now),
        history=earlier.history,
        answered=tuple(range(kept)),
        seq=kept,
        counted=False,
    )
    return replace(game, rev=game.rev + 1, fork=new_id), fork


def rematch(game: Game, player: str, accept: bool, new_id: str, now: int) -> Change:
    seat = play.seat_of(game, player)
    if game.status != "over":
        raise Refused("forbidden", "Finish this game before asking for a rematch.")
    first, second = game.seats
    if first is None or second is None:
        raise Refused("forbidden", "Nobody joined this game, so there is no one to ask.")
    offers = with_seat(game.offers, seat, True) if accept else (False, False)
    if accept and len(game.players) == 1:
        offers = (True, True)
    if game.rematch or offers == game.offers:
        return game, None
    if offers != (True, True):
        return replace(game, rev=game.rev + 1, offers=offers), None
    successor = _successor(game, new_id, now)
    # In a rated game the first seat is worth points, so it changes hands even with an engine.
    if game.mode in ("friend", "match"):
        successor = replace(successor, seats=(second, first))
    return replace(game, rev=game.rev + 1, offers=offers, rematch=new_id), successor


def _successor(game: Game, new_id: str, now: int) -> Game:
    return Game(
        new_id,
        game.variant,
        game.mode,
        "playing",
        started=0,
        moved_at=now,
        clock=game.clock and Clock.new(game.clock.initial, game.clock.increment),
        private=game.private,
        seats=game.seats,
    )
