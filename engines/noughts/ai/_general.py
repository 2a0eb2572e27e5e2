"""The search for a game whose rules no compiled search knows. It only asks the variant."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import count, product

from noughts.ai._finding import Finding
from noughts.ai._glances import Glance, glance
from noughts.ai._in_game import Limits, boards_of
from noughts.ai._playouts import playouts
from noughts.ai._tactics import after, lines_per_cell, passed, safest, winner_after
from noughts.ai._value import Value
from noughts.rules import EMPTY, Board, Context, Move
from noughts.rules._progress import only_fills

_FORK_CELLS = 5_000
"""As many moves are tried for a fork as this divided by the cells of the board."""
_LAST_MOVES = 2


def general_search(
    board: Board, ctx: Context, time_left: Callable[[], float], steps: float, *, move_only: bool
) -> Finding:
    """Take a win, block a threat, make a fork, and otherwise play `steps` moves of random games."""
    seen = glance(board, ctx)
    if (winning := seen.wins()) and winner_after(board, winning[0]) == board.turn:
        return Finding(ctx.rng.choice(winning), 1.0, Value(board.turn, 1))
    # Where a turn may be several moves, the lengths below do not hold, and only playouts prove.
    is_plain = only_fills(board.variant)
    limits = Limits.of(boards_of(board, ctx.history))
    moves, lost = (winning, False) if winning else _defences(board, seen)
    if is_ending := limits.left <= _LAST_MOVES:  # A threat may come too late, so no move is out.
        moves = [*dict.fromkeys([*moves, *board.moves])]
    if lost and is_plain:
        value = Value(1 - board.turn, 2) if seen.complete else None
        return Finding(ctx.rng.choice(moves), -1.0 if value else -0.95, value)
    if move_only and len(moves) == 1:
        return Finding(moves[0], 0.0)
    ctx.rng.shuffle(moves)
    # Random games seldom show a fork, as both sides must answer well. It may have half the time.
    half = time_left() / 2
    for move in _forks(board, () if is_ending else moves, ctx, lambda: time_left() > max(0, half)):
        answer = glance(made := after(board, move), ctx)
        if _defences(made, answer)[1] and (is_plain or not answer.wins()):
            value = Value(board.turn, 3) if answer.complete and is_plain else None
            return Finding(move, 1.0 if value else 0.95, value)
    waiting = passed(board)
    replies = waiting.moves if waiting.turn != board.turn else ()
    theirs = {m[:2] for m in _forks(waiting, replies, ctx, lambda: time_left() > max(0, half))}
    # With little time only the first few are searched: those that stop a fork, then the central.
    lines = lines_per_cell(len(board.rows[0]), len(board.rows), board.variant.run)
    moves.sort(key=lambda move: (move[:2] not in theirs, -lines[move.y][move.x]))
    complete = seen.complete if is_plain else len(moves) == len(board.moves)
    return playouts(
        board, moves, ctx.rng, _limit(time_left, steps), complete=complete, limits=limits
    )


def _defences(board: Board, seen: Glance) -> tuple[list[Move], bool]:
    """The moves that leave the fewest winning replies, and whether even they leave one."""
    danger = seen.dangers()
    moves = safest(danger)
    if not danger[moves[0]]:
        return moves, False
    # A move that ends the game leaves no reply, whatever was threatened.
    ending = [move for move in danger if after(board, move).outcome] if seen.complete else []
    return ending or moves, not ending


def _forks(
    board: Board, moves: Sequence[Move], ctx: Context, in_time: Callable[[], bool]
) -> Iterator[Move]:
    """Those of `moves` that threaten to win on two cells, among the ones in most company."""

    def company(move: Move) -> int:
        around = product(range(move.x - 1, move.x + 2), range(move.y - 1, move.y + 2))
        return sum(board[cell] not in (None, EMPTY) for cell in around)

    tries = _FORK_CELLS // (len(board.rows) * len(board.rows[0]))
    for move in nlargest(tries, moves, key=company) if tries > 4 and in_time() else ():
        if not in_time():
            return
        if (made := after(board, move)).outcome or made.turn == board.turn:
            continue
        again = passed(made)
        if again.turn == board.turn and len({m[:2] for m in glance(again, ctx).wins()}) > 1:
            yield move


def _limit(time_left: Callable[[], float], steps: float) -> Callable[[], bool]:
    """Says when to stop. It leaves time for the longest step so far, since rules can be slow."""
    taken, before, longest = count(), time_left(), 0.0

    def time_up() -> bool:
        nonlocal before, longest
        left = time_left()
        before, longest = left, max(longest, before - left)
        return left <= longest or next(taken) >= steps

    return time_up
