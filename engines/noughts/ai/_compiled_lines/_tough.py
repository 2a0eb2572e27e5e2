"""The level between `medium` and `hard`: a player who does not think about every move.

`medium` ignores open threes, so a search of any depth would beat it every time.
"""

from random import Random

import numpy as np

from noughts.ai._compiled_lines._patterns import BUILDS, UNSTOPPABLE, WINS
from noughts.ai._compiled_lines._searcher import searching
from noughts.ai._compiled_lines._state import PLY, WON, Array
from noughts.ai._finding import Shape
from noughts.rules import Board, Move

_DEPTH = 2 * PLY
_WORK = 3_000

# How often it thinks: with an open three on the board, without one, and where marks fall.
_SEES_A_THREE = 0.65
_PLANS = 0.12
_PLANS_FALLING = 0.9


def tough(board: Board, shape: Shape, rng: Random) -> Move:
    """A move from a small, fixed amount of search, or else a casual one. No four is overlooked."""
    with searching(board, shape, rng) as searcher:
        threats = searcher.threats()
        if shape.kind == "falling":
            attention, casual = _PLANS_FALLING, _safe_drops(board, threats)
        else:
            attention = _SEES_A_THREE if threats.max() == UNSTOPPABLE else _PLANS
            casual = _in_line_with_a_mark(board, threats)
        if casual and rng.random() >= attention:
            return rng.choice(casual)
        searcher.score(_DEPTH, -WON, WON, lambda: searcher.work < _WORK)
        return searcher.move


def _in_line_with_a_mark(board: Board, threats: Array) -> list[Move]:
    """The moves that add to a line or cut one; none if there is a four to complete or to block."""
    if threats.max() == WINS:
        return []
    cells = np.argwhere(threats.max(axis=0) >= BUILDS).tolist()
    return [Move(x, y, "XO"[board.turn]) for y, x in cells]


def _safe_drops(board: Board, threats: Array) -> list[Move]:
    """The moves that open no win to the opponent; none if there is one to take or to block."""
    if any(threats[:, y, x].max() == WINS for x, y, _ in board.moves):
        return []
    theirs = threats[1 - board.turn]
    return [move for move in board.moves if not move.y or theirs[move.y - 1, move.x] != WINS]
