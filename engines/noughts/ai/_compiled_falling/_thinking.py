"""How the time for a move is shared between looking ahead and solving, and what comes of it."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from noughts.ai._compiled_falling import _book
from noughts.ai._compiled_falling._estimate import LIMIT, expected_result
from noughts.ai._compiled_falling._kernel import WON
from noughts.ai._compiled_falling._position import Root
from noughts.ai._compiled_falling._searches import Lookahead, Solver
from noughts.ai._compiled_falling._table import Table, new_table

_LOOKAHEAD_SLICE, _SOLVER_SLICE = 5_000, 6_000
"""Nodes between two looks at the clock: about a millisecond."""
_FIRST_LOOK = 400
"""Nodes that are searched even when there is no time."""
_HEAD_START = 3
"""Slices before the solver has its first."""
_SOLVABLE = 38
"""With more empty cells than this, the solver seldom finishes in a second."""
_NEAR_THE_END = 30
"""In empty cells."""
_LONG_THINK = 20
"""In slices."""
_FORCED = 25
"""Slices for scoring a position whose move is forced."""
_AFTER_PROOF = {1: 6, 0: 0, -1: 20}
"""Slices for finding a shorter win or a longer defence, by the result that is proved."""


class Conclusion(NamedTuple):
    """A move, and what the position is worth to the side that makes it."""

    cell: int
    score: float
    plies: int | None = None
    """Only if the score is proved: the game ends within so many moves."""


@cache
def tables() -> tuple[Table, Table]:
    """The lookahead's table and the solver's. What they hold stays true between moves."""
    return new_table(19), new_table(21)


def at_once(root: Root, rng: Random) -> Conclusion | None:
    """The conclusion if the game ends with this move or the next."""
    if wins := root.position.wins():
        return Conclusion(rng.choice(wins), 1, 1)
    if not root.moves:
        return Conclusion(rng.choice(root.position.blocks() or root.position.moves()), -1, 2)
    return None


def think(root: Root, rng: Random, time_left: Callable[[], float]) -> Conclusion:
    """The best that can be found in the time."""
    if conclusion := at_once(root, rng):
        return conclusion
    if (cell := _book.winning_move(root.position)) is not None:
        return _proved(root, cell, WON)
    estimates, proofs = tables()
    ahead = Lookahead(root, rng.sample(root.moves, len(root.moves)), estimates)
    solver = Solver(root, proofs)
    ahead.work(_FIRST_LOOK)
    result = -1 if _book.is_lost(root.position) else None
    slices = 0
    while result is None and not ahead.proved and time_left() > 0:
        if ahead.done or _solvers_turn(root, slices):
            solver.work(_SOLVER_SLICE, ahead.moves)
            result = solver.result
        else:
            ahead.work(_LOOKAHEAD_SLICE)
        slices += 1
        if len(root.moves) == 1 and slices == _FORCED:
            break
    if ahead.proved:
        result = 1 if ahead.scores[-1] > 0 else -1
    if result is None:
        cell = min(ahead.moves, key=(ahead.losing + solver.losing).__contains__)
        return Conclusion(cell, _expected(root, ahead.scores))
    for _ in range(_AFTER_PROOF[result]):
        if ahead.done or time_left() <= 0:
            break
        ahead.work(_LOOKAHEAD_SLICE)
    if ahead.proved:
        return _proved(root, ahead.moves[0], ahead.scores[-1])
    return _proved(root, ahead.moves[0] if result < 0 else solver.move, WON * result)


def _solvers_turn(root: Root, slices: int) -> bool:
    if slices < _HEAD_START or root.left > _SOLVABLE:
        return False
    # Near the end the solver is all but sure to finish, so a long think is best spent on it.
    round_length = 10 if root.left <= _NEAR_THE_END and slices > _LONG_THINK else 3
    return slices % round_length != 2


def _proved(root: Root, cell: int, score: int) -> Conclusion:
    if not score:
        return Conclusion(cell, 0, root.left)
    plies = root.left - (abs(score) - WON)
    # The winner makes the last move.
    return Conclusion(cell, 1, plies - 1 | 1) if score > 0 else Conclusion(cell, -1, plies & ~1)


def _expected(root: Root, scores: list[int]) -> float:
    # Each depth favours the side that moved last in it, so an odd and an even one are averaged.
    last = [max(-LIMIT, min(LIMIT, score)) for score in scores[-2:]] or [0]
    # The estimate was fitted to the standard board, and deserves less trust on any other.
    trust = 1.0 if root.position.shape == _book.STANDARD else 0.5
    return expected_result(trust * sum(last) / len(last))
