"""The six levels. Every choice among equals is uniform, and drawn from `ctx.rng`."""

from noughts.ai._glances import glance
from noughts.ai._in_game import boards_of, judge
from noughts.ai._search import look_ahead, search
from noughts.ai._solver import solution_for
from noughts.ai._tactics import central, safest
from noughts.ai._traps import traps
from noughts.rules import Board, Context, Move


def random(board: Board, ctx: Context) -> Move:
    """Plays anywhere, without looking."""
    return ctx.rng.choice(board.moves)


def easy(board: Board, ctx: Context) -> Move:
    """Usually sees a win, and only sometimes a threat."""
    seen = glance(board, ctx)
    if (winning := seen.wins()) and ctx.rng.randrange(4) < 3:
        return ctx.rng.choice(winning)
    return ctx.rng.choice(safest(seen.dangers()) if ctx.rng.randrange(2) else seen.survivors())


def medium(board: Board, ctx: Context) -> Move:
    """Wins and blocks, but never plans ahead."""
    seen = glance(board, ctx)
    if winning := seen.wins():
        return ctx.rng.choice(winning)
    danger = seen.dangers()
    moves = safest(danger)
    return ctx.rng.choice(moves if danger[moves[0]] else central(board, moves))


def tough(board: Board, ctx: Context) -> Move:
    """Looks a few moves ahead, and no further."""
    solution = solution_for(board, ctx)
    if solution is None:
        return look_ahead(board, ctx)
    # Three turns ahead shows its own forks, and four shows the opponent's.
    sight = 4 if ctx.rng.randrange(3) else 3
    return ctx.rng.choice(central(board, solution._best_within(board, sight)))


def hard(board: Board, ctx: Context) -> Move:
    """Perfect on small boards. On large ones it searches for as long as it may."""
    if solution := solution_for(board, ctx):
        return ctx.rng.choice(judge(solution, boards_of(board, ctx.history)).preferred)
    return search(board, ctx)


def trickster(board: Board, ctx: Context) -> Move:
    """As strong as Hard, and on small boards it sets every trap that it can."""
    solution = solution_for(board, ctx)
    return ctx.rng.choice(traps(solution, board, ctx)) if solution else search(board, ctx)
