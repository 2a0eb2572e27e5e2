"""The compiled alpha-beta search. It keeps its own stack, so that it can pause at any node.

A win scores `WON` plus the cells that are left empty, so a sooner win scores more. Only safe moves
are searched, so the side to move never has a win in one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from noughts.ai._compiled_falling._estimate import estimate
from noughts.ai._compiled_falling._grid import Grid, playable, safe_moves, threats
from noughts.ai._compiled_falling._jit import count, entry_point, first, helper, part
from noughts.ai._compiled_falling._pairing import best_result
from noughts.ai._compiled_falling._table import AT_LEAST, AT_MOST, Table, hashed, look_up, store

WON = 1000
INFINITY = 2000
TO_THE_END = 127
"""The depth of a search that solves."""

_FIELDS = [
    "mine",
    "theirs",
    "chances",  # the threats of the side to move
    "dangers",  # the opponent's threats
    "key",
    "depth",
    "alpha",
    "beta",
    "ceiling",  # the most that the position is proved to be worth
    "best",
    "best_cell",
    "tried",
    "size",
]
FRAME = np.dtype(
    [(name, np.int64) for name in _FIELDS]
    # A move is its priority times 64 plus its cell. `made` has the mover's threats after it.
    + [("moves", np.int64, 64), ("made", np.int64, 64)],
    align=True,
)

_OPEN = 2 * INFINITY


@entry_point
def advance(
    grid: Grid, weights: Table, table: Table, frames: NDArray[Any], ply: int, nodes: int
) -> tuple[int, int]:
    """Go on from `frames[ply]` for up to `nodes`. Returns the ply, -1 if done, and the nodes left.

    The caller fills in the first frame, and reads the result from it.
    """
    while True:
        frame = frames[ply]
        if frame.tried < frame.size and frame.best < min(frame.beta, frame.ceiling):
            if nodes <= 0:
                return ply, 0
            nodes -= 1
            child = frames[ply + 1]
            child.mine = frame.theirs
            child.theirs = frame.mine | 1 << (frame.moves[frame.tried] & 63)
            child.chances = frame.dangers & ~child.theirs
            child.dangers = frame.made[frame.tried]
            child.alpha, child.beta = -frame.beta, -max(frame.alpha, frame.best)
            # A move with no choice costs no depth.
            free = frame.depth == TO_THE_END or frame.size == 1
            child.depth = frame.depth if free else frame.depth - 1
            score = _enter(grid, weights, table, child)
            if score == _OPEN:
                ply += 1
                continue
        elif ply == 0:
            return -1, nodes
        else:
            score = min(frame.best, frame.ceiling)
            bound = (score > frame.alpha) * AT_LEAST | (score < frame.beta) * AT_MOST
            store(table, frame.key, score, frame.depth, frame.best_cell, bound)
            ply -= 1
            frame = frames[ply]
        if -score > frame.best:
            frame.best, frame.best_cell = -score, frame.moves[frame.tried] & 63
        frame.tried += 1


@part
def _enter(grid: Grid, weights: Table, table: Table, frame: Any) -> int:
    """The position's score if it needs no search. Otherwise list its moves, and return `_OPEN`."""
    empty = grid.cells & ~(frame.mine | frame.theirs)
    left = count(empty)
    moves = safe_moves(grid, empty, frame.dangers)
    if left and not moves:
        return -WON - (left - 2)
    if left <= 2:
        return 0
    result = best_result(grid, frame.mine, frame.theirs, frame.dangers)
    ceiling = WON + left - 3 if result > 0 else WON * result
    if ceiling <= frame.alpha:
        return ceiling
    if frame.depth == 0 and count(moves) > 1:
        return min(ceiling, estimate(grid, frame.mine, frame.theirs, frame.chances, frame.dangers))
    frame.key = hashed(grid.salt, frame.mine, frame.theirs)
    score, depth, cell, bound = look_up(table, frame.key)
    if depth >= frame.depth and (
        bound == AT_LEAST | AT_MOST
        or (bound == AT_LEAST and score >= frame.beta)
        or (bound == AT_MOST and score <= frame.alpha)
    ):
        return score
    frame.ceiling, frame.best, frame.tried = ceiling, -INFINITY, 0
    _list_moves(grid, weights, frame, moves, cell if bound else -1)
    return _OPEN


@part
def _list_moves(grid: Grid, weights: Table, frame: Any, moves: int, favourite: int) -> None:
    empty = grid.cells & ~(frame.mine | frame.theirs)
    frame.size = count(moves)
    for listed in range(frame.size):
        cell = first(moves)
        moves ^= 1 << cell
        rest = empty ^ 1 << cell
        made = threats(grid, frame.mine | 1 << cell, rest)
        rank = 1 << 20 if cell == favourite else priority(grid, rest, made) + weights[cell]
        move = rank << 6 | cell
        at = listed
        while at and frame.moves[at - 1] < move:
            frame.moves[at], frame.made[at] = frame.moves[at - 1], frame.made[at - 1]
            at -= 1
        frame.moves[at], frame.made[at] = move, made


@helper
def priority(grid: Grid, empty: int, made: int) -> int:
    """How promising a move is that leaves the cells `empty`, and the mover with threats `made`."""
    own_rows = ~grid.upper if count(empty) % 2 else grid.upper
    later = made & ~playable(grid, empty)
    return 16 * count(made) + 16 * count(later & own_rows)
