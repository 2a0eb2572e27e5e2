"""Who stands better in one position, on any variant."""

from noughts.ai._in_game import boards_of, is_called_drawn, judge
from noughts.ai._review import Assessment
from noughts.ai._search import find, special_search
from noughts.ai._solver import solution_for, solve
from noughts.ai._value import OPEN_DRAW, Value
from noughts.rules import Board, Context, Variant


def assess(board: Board, ctx: Context) -> Assessment:
    """Exact on a solved variant. On any other, the most that a search finds in `ctx`'s time."""
    if end := board.outcome:
        return Assessment.proved((), Value(end.winner, 0))
    boards = boards_of(board, ctx.history)
    if is_called_drawn(boards):
        return Assessment.proved((), OPEN_DRAW)
    if solution := solution_for(board, ctx):
        return Assessment.proved(*judge(solution, boards)[:2])
    move, score, value = find(board, ctx)
    if value:
        return Assessment.proved((move,), value)
    return Assessment((move,), -score if board.turn else score, None)


def prepare(variant: Variant) -> None:
    """Do what is done once for a variant: solve it, or compile its search."""
    if not solve(variant):
        special_search(variant)
