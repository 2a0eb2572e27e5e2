"""The exact value of every position of a small game."""

from contextlib import nullcontext

from noughts.ai._filling import FillingTable
from noughts.ai._graph import Graph
from noughts.ai._sizes import OverBudget
from noughts.ai._value import NEVER, Value
from noughts.rules import Board, Context, Move, Variant
from noughts.rules._progress import only_fills

BUDGET = 150_000
"""The most positions that a variant may have and still be solved."""

_CELL_BUDGET = 25_000_000
"""The most cells in all those positions, since a position costs more on a larger board."""

_TOO_LARGE = "No game reaches this board, and too many positions follow from it to solve."


class Solution:
    """A solved variant, from `solve`. Best play wins soonest and loses latest.

    A board that no game reaches is solved when it is asked about. If more positions follow from it
    than the budget allows, that raises `ValueError`.
    """

    def __init__(self, variant: Variant) -> None:
        budget = min(BUDGET, _CELL_BUDGET // (variant.width * variant.height))
        start = variant.start()
        self._table = FillingTable(start, budget) if only_fills(variant) else Graph(start, budget)

    def value(self, board: Board) -> Value:
        """How the game ends from here with best play. If neither seat can force a win, in a draw.

        A board does not say what came before it. So no position counts as having occurred yet,
        and the move limit is counted from the earliest move at which the board can occur.
        """
        try:
            return self._table.value(board)
        except OverBudget:
            raise ValueError(_TOO_LARGE) from None

    def best(self, board: Board) -> tuple[Move, ...]:
        """All the best moves; none if the game is over."""
        try:
            return self._table.best(board)
        except OverBudget:
            raise ValueError(_TOO_LARGE) from None

    def _best_within(self, board: Board, sight: int) -> list[Move]:
        """The moves that look best to a player who sees only `sight` turns ahead."""

        def rank(move: Move) -> int:
            made, seat, left = board.play(move), board.turn, sight
            if not (result := (value := self.value(made)).result_for(seat)):
                return 0
            if only_fills(board.variant):
                return result * max(0, sight - value.moves)
            while left and not made.outcome:
                left, seat = left - (made.turn != seat), made.turn
                made = made.play(self.best(made)[0])
            # Of wins in the same turn the shorter is better, or a turn might never end.
            return result * (left * NEVER - value.moves) if left else 0

        ranks = {move: rank(move) for move in board.moves}
        top = max(ranks.values())
        return [move for move in board.moves if ranks[move] == top]


_solutions: dict[Variant, Solution | None] = {}


def solve(variant: Variant, ctx: Context | None = None) -> Solution | None:
    """Solve `variant`, or return `None` if it has over 150,000 positions. Either is remembered.

    On a board of over 166 cells the limit is lower in proportion.
    An engine passes its context, so that the first solving is not taken from its time.
    """
    if variant not in _solutions:
        with ctx._off_clock() if ctx else nullcontext():
            try:
                _solutions[variant] = Solution(variant)
            except OverBudget:
                _solutions[variant] = None
    return _solutions[variant]


def solution_for(board: Board, ctx: Context | None = None) -> Solution | None:
    """The variant's solution, if it has one that covers this board."""
    if solution := solve(board.variant, ctx):
        try:
            solution._table.value(board)
        except OverBudget:
            return None
    return solution
