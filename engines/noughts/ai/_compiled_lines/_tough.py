"""The level between `medium` and `hard`."""

from random import Random

from noughts.ai._compiled_lines._searcher import searching
from noughts.ai._compiled_lines._state import PLY, WON
from noughts.ai._finding import Shape
from noughts.rules import Board, Move


def tough(board: Board, shape: Shape, rng: Random) -> Move:
    """A move from a small, fixed amount of search."""
    with searching(board, shape, rng) as searcher:
        searcher.score(PLY, -WON, WON, lambda: searcher.work < 3000)
        return searcher.move
