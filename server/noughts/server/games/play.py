"""What each command does to a game: pure functions that return the new game or raise `Refused`.

A function returns the very game that it was given where a repeated command has nothing left to do.
"""

from msgspec.structs import replace

from noughts.protocol import Refused, commands
from noughts.protocol.events import Reason
from noughts.rules import Move
from noughts.server.games.game import Clock, End, Game, Seat, with_seat
from noughts.server.games.plain_move import PlainMove
from noughts.server.games.positions import Position, spellings

MoveCommand = commands.Move | PlainMove

_ABORTED = End(None, (), "aborted")


def seat_of(game: Game, player: str) -> int:
    """The player's seat; on one screen, the seat to move."""
    turn = len(game.history) & 1
    for index in (turn, 1 - turn):
        seat = game.seats[index]
        if seat and seat.id == player:
            return index
    raise Refused("forbidden", "You are not playing in this game.")


def running_seat(game: Game) -> int | None:
    """Whose clock counts down. An engine's never does: it has a deadline for each move instead."""
    if game.clock and game.status == "playing" and not game.engine_to_move:
        return game.turn
    return None


def clock_at(game: Game, now: int) -> Clock | None:
    """The game's clock, with the time since the last move taken off."""
    seat = running_seat(game)
    if game.clock is None or seat is None:
        return game.clock
    left = max(0, game.clock.left[seat] - max(0, now - game.moved_at))
    return replace(game.clock, left=with_seat(game.clock.left, seat, left))


def require_playing(game: Game) -> None:
    if game.status == "over":
        raise Refused("game_over", "This game is over.")
    if game.status == "waiting":
        raise Refused("not_your_turn", "The game has not begun: the other seat is still free.")


def join(game: Game, seat: Seat, now: int) -> Game:
    if seat.id in game.players:
        return game
    if None not in game.seats:
        shown = None if game.private else game.id
        raise Refused("seat_taken", "Someone else has already taken this seat.", shown)
    if game.status == "over":
        raise Refused("game_over", "This invite was withdrawn, or has expired.")
    return replace(
        game,
        rev=game.rev + 1,
        seq=game.seq + 1,
        status="playing",
        seats=with_seat(game.seats, game.seats.index(None), seat),
        invite=None,
        moved_at=now,
    )


def move(game: Game, position: Position, player: str, command: MoveCommand, now: int) -> Game:
    seat = seat_of(game, player)
    if command.seq != game.seq:
        if _was_played(game, player, command):
            return game
        raise Refused("stale", "The game has moved on since the position that you answered.")
    require_playing(game)
    if seat != len(game.history) & 1:
        raise Refused("not_your_turn", "It is not your turn.")
    return place(game, position, position.choose(command.x, command.y, command.mark), now)


def place(game: Game, position: Position, chosen: Move, now: int) -> Game:
    """Play a legal move for the seat to move."""
    clock = game.clock and clock_at(game, now)
    if clock and (seat := running_seat(game)) is not None:
        if clock.left[seat] == 0:
            raise Refused("game_over", "Your time ran out.")
        clock = replace(clock, left=with_seat(clock.left, seat, clock.left[seat] + clock.increment))
    outcome = position.after(chosen).outcome
    game = replace(
        game,
        rev=game.rev + 1,
        seq=game.seq + 1,
        history=(*game.history, chosen),
        answered=(*game.answered, game.seq),
        moved_at=now,
        clock=clock,
        quiet=False,
    )
    if outcome is None:
        return game
    return replace(game, status="over", end=End(outcome[0], outcome[1], "rules"), away=(None, None))


def resign(game: Game, player: str, now: int) -> Game:
    seat = seat_of(game, player)
    if game.status == "waiting":
        return aborted(game, now)
    if game.end in (End(1 - seat, (), "resigned"), _ABORTED):
        return game
    require_playing(game)
    return lost(game, seat, "resigned", now)


def abort(game: Game, player: str, now: int) -> Game:
    seat_of(game, player)
    if game.end == _ABORTED:
        return game
    if game.status != "waiting":
        require_playing(game)
        if game.mode not in ("self", "engine"):
            raise Refused("forbidden", "This game has an opponent waiting on you. Resign instead.")
    return aborted(game, now)


def lost(game: Game, seat: int, reason: Reason, now: int) -> Game:
    """End the game against `seat`. A rated game in which someone never moved is only aborted."""
    if game.rated and len(game.history) < 2 and reason != "engine_failed":
        return aborted(game, now)
    return _ended(game, End(1 - seat, (), reason), now)


def aborted(game: Game, now: int) -> Game:
    return _ended(game, _ABORTED, now)


def _ended(game: Game, end: End, now: int) -> Game:
    return replace(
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


def _was_played(game: Game, player: str, command: MoveCommand) -> bool:
    if command.seq not in game.answered:
        return False
    index = game.answered.index(command.seq)
    x, y, mark = game.history[index]
    seat = game.seats[index & 1]
    return (
        seat is not None
        and seat.id == player
        and (x, y) == (command.x, command.y)
        and (command.mark is None or mark in spellings(command.mark))
    )
