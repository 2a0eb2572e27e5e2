"""The transitions that make a move and take one back."""

from collections.abc import Callable

from msgspec.structs import replace

from noughts.protocol import Refused, commands
from noughts.rules import Move, Note
from noughts.rules._note import tidy_note
from noughts.server.game import clocks, endings
from noughts.server.game.change import Change, change_from
from noughts.server.game.checks import require_playing, require_practice, seat_of
from noughts.server.game.model import Clock, End, Game, with_seat
from noughts.server.game.notes import with_note
from noughts.server.game.positions import Position, spellings
from noughts.server.game.starts import Origin, successor


def move(game: Game, position: Position, player: str, command: commands.Move, now: int) -> Change:
    """A player's `move` command. `position` is the game's present one."""
    seat = seat_of(game, player)
    if command.seq != game.seq:
        if _was_played(game, player, command):
            return Change(game)
        raise Refused("stale", "The game has moved on since the position that you answered.")
    require_playing(game)
    if seat != game.turn:
        raise Refused("not_your_turn", "It is not your turn.")
    if position.fault == "broken":
        return endings.call_off(game, now)
    chosen, note = position.choose(command.x, command.y, command.mark), None
    # People say only the set phrases.
    if command.note and (own := game.seats[seat]) and own.kind == "bot":
        note = tidy_note(command.note.text, command.note.value)
    return place(game, position, chosen, now, note)


def engine_move(
    game: Game,
    position: Position,
    seq: int,
    answer: Move | None,
    now: int,
    note: Note | None = None,
) -> Change:
    """An engine's answer to the position numbered `seq`; `None` if it failed to give one."""
    if game.seq != seq:
        return Change(game)
    if answer is None:
        return endings.lose(game, game.turn, "engine_failed", now)
    return place(game, position, answer, now, note)


def place(
    game: Game, position: Position, chosen: Move, now: int, note: Note | None = None
) -> Change:
    """Play a legal move for the seat to move. If the variant fails on it, the game is aborted."""
    clock, after = game.clock, position.after(chosen)
    if clock and clocks.is_running(game):
        left = clock.left[game.turn] - max(0, now - game.moved_at)
        if left <= 0:
            raise Refused("game_over", "Your time ran out.")
        if after.turn != game.turn:  # One increment for a turn, however many moves it has.
            left += clock.increment
        clock = Clock(clock.initial, clock.increment, with_seat(clock.left, game.turn, left))
    if after.fault == "broken":
        return endings.call_off(game, now)
    if after.fault:
        after.require_sound()
    new = replace(
        game,
        rev=game.rev + 1,
        seq=game.seq + 1,
        turn=after.turn,
        history=(*game.history, chosen),
        answered=(*game.answered, game.seq),
        movers=(*game.movers, game.turn),
        times=(*game.times, now - game.began),
        moved_at=now,
        clock=clock,
        quiet=False,
    )
    if note:
        new = with_note(new, note)
    if after.outcome:
        end = End(*after.outcome, "rules", after.draw)
        new = replace(new, status="over", end=end, away=(None, None))
    return change_from(game, new)


def undo(
    game: Game,
    player: str,
    seq: int,
    new_origin: Callable[[], Origin],
    now: int,
    spent_fork: str | None = None,
) -> Change:
    """Take back the player's last turn and all after it. After the end, that spawns a game.

    A repeat gives the same game, unless that is `spent_fork`, which has since been played on.
    """
    seat_of(game, player)
    require_practice(game, "You can undo")
    own = [index for index, seat in enumerate(game.movers) if _is_in(game, seat, player)]
    # The computer's reply may overtake the undo, which then names a position before the reply.
    if seq != game.seq and not _only_replies_since(game, seq, own[-1] + 1 if own else 0):
        raise Refused("stale", "The game has moved on since the position that you wanted to undo.")
    if game.end and game.end.reason == "aborted":
        raise Refused("game_over", "This game was aborted.")
    if not own:
        raise Refused("forbidden", "You have no move to take back.")
    kept = own[-1]
    while kept and game.movers[kept - 1] == game.movers[kept]:
        kept -= 1
    earlier = {
        "turn": game.movers[kept],
        "history": game.history[:kept],
        "movers": game.movers[:kept],
    }
    if game.status == "playing":
        new = replace(
            game,
            **earlier,
            rev=game.rev + 1,
            seq=game.seq + 1,
            answered=game.answered[:kept],
            times=game.times[:kept],
            clock=clocks.clock_at(game, now),
            moved_at=now,
            quiet=False,
        )
        return change_from(game, new)
    if game.fork and game.fork != spent_fork:
        return Change(game)
    fork = replace(
        successor(game, game.seats, new_origin(), now),
        **earlier,
        seq=kept,
        answered=tuple(range(kept)),
        times=(None,) * kept,
        counted=False,
    )
    return change_from(game, replace(game, rev=game.rev + 1, fork=fork.id), fork)


def is_played_on(fork: Game) -> bool:
    """Whether a game that an undo spawned has since had a move, an undo or its end."""
    return fork.seq != len(fork.history) or any(time is not None for time in fork.times)


def _only_replies_since(game: Game, seq: int, first_reply: int) -> bool:
    """Whether every change since `seq` is a move from `first_reply` on."""
    replies = game.answered[first_reply:]
    return seq in replies and game.seq - seq == len(replies) - replies.index(seq)


def _is_in(game: Game, index: int, player: str) -> bool:
    seat = game.seats[index]
    return seat is not None and seat.id == player


def _was_played(game: Game, player: str, command: commands.Move) -> bool:
    if command.seq not in game.answered:
        return False
    index = game.answered.index(command.seq)
    x, y, mark = game.history[index]
    return (
        _is_in(game, game.movers[index], player)
        and (x, y) == (command.x, command.y)
        and (command.mark is None or mark in spellings(command.mark))
    )
