"""How `hard` plays a game that is too large to solve."""

from noughts.ai._alphabeta import alphabeta
from noughts.ai._judges import judge_for
from noughts.ai._playouts import playouts
from noughts.ai._tactics import dangers, safest, wins
from noughts.rules import Board, Context, Move


def search(board: Board, ctx: Context) -> Move:
    """Take a win, block a threat, and otherwise think until the time is nearly up."""
    if winning := wins(board):
        return ctx.rng.choice(winning)
    moves = safest(dangers(board))
    if len(moves) == 1:
        return moves[0]
    ctx.rng.shuffle(moves)
    spare = min(0.02, ctx.seconds / 20)
    if judge := judge_for(board.variant):
        return alphabeta(board, moves, judge, lambda: ctx.time_left() <= spare)
    return playouts(board, moves, ctx.rng, lambda: ctx.time_left() <= spare)
