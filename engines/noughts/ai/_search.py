"""How a game that is too large to solve is searched: by compiled code if any knows its rules."""

from collections.abc import Callable
from math import inf

from noughts.ai._compiled import Compiled, compiled
from noughts.ai._finding import Finding, Shape
from noughts.ai._general import general_search
from noughts.ai._shapes import disown, shape_of
from noughts.ai._tactics import winner_after
from noughts.rules import Board, Context, Move, Variant

_TOUGH_STEPS = 3_000
"""How many moves of random games `tough` plays, on a board of up to 50 cells."""


def find(board: Board, ctx: Context, *, move_only: bool = False) -> Finding:
    """The best move that there is time to find, and what the search makes of the position."""
    if special := special_search(board.variant, ctx):
        package, shape = special
        found = package.search(board, shape, ctx.rng, _clock(board, ctx))
        if _holds(board, found.move, wins=found.value == (board.turn, 1)):
            return found
    return general_search(board, ctx, _clock(board, ctx), inf, move_only=move_only)


def search(board: Board, ctx: Context) -> Move:
    """The move that `find` gives, but at once if there is no choice."""
    if len(board.moves) == 1:
        return board.moves[0]
    return find(board, ctx, move_only=True).move


def look_ahead(board: Board, ctx: Context) -> Move:
    """The move from a small amount of search, the same on any machine that has the time for it."""
    if special := special_search(board.variant, ctx):
        package, shape = special
        if _holds(board, move := package.tough(board, shape, ctx.rng)):
            return move
    cells = len(board.rows) * len(board.rows[0])
    steps = _TOUGH_STEPS * 50 // max(50, cells)
    return general_search(board, ctx, _clock(board, ctx), steps, move_only=True).move


def special_search(variant: Variant, ctx: Context | None = None) -> tuple[Compiled, Shape] | None:
    """The compiled search for `variant`, ready to run, if it has one."""
    shape = shape_of(variant, ctx)
    package = compiled(shape, ctx) if shape else None
    return (package, shape) if package and shape else None


def _clock(board: Board, ctx: Context) -> Callable[[], float]:
    """The time left, less a margin for finishing, which takes longer on a larger board."""
    cells = len(board.rows) * len(board.rows[0])
    margin = max(0.001, min(0.02, ctx.seconds / 20), min(1.0, ctx.seconds) * cells / 40_000)
    return lambda: ctx.time_left() - margin


def _holds(board: Board, move: Move, *, wins: bool = False) -> bool:
    """Whether the variant's own rules bear out a compiled search, which is dropped if not."""
    if move in board.moves and (not wins or winner_after(board, move) == board.turn):
        return True
    disown(board.variant)
    return False
