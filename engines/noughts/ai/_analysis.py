"""The solver's verdict on each move of a game."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from noughts.ai._solver import Value, solve
from noughts.rules import Move, Variant

Verdict = Literal["best", "good", "mistake"]


class JudgedMove(NamedTuple):
    """A move that was played, the value after it, and the best moves in its place.

    A `good` move keeps the result but wins later or loses sooner. A `mistake` worsens the result.
    """

    move: Move
    value: Value
    best: tuple[Move, ...]
    verdict: Verdict


class Analysis(NamedTuple):
    """A game, move by move.

    `losing_move` is the index of the mistake that the loser never recovered from. It is `None` if
    the last position is not lost, or was lost from the start.
    """

    start: Value
    moves: tuple[JudgedMove, ...]
    losing_move: int | None


def analyse(variant: Variant, history: Iterable[Move]) -> Analysis | None:
    """Judge a game, finished or not, or return `None` if the variant is too large to solve."""
    solution = solve(variant)
    if solution is None:
        return None
    board = variant.start()
    start = before = solution.value(board)
    judged: list[JudgedMove] = []
    losing_move = None
    for index, move in enumerate(history):
        seat, best = board.turn, solution.best(board)
        board = board.play(move)
        after = solution.value(board)
        verdict: Verdict = "best" if move in best else "good"
        if after.winner != before.winner:
            verdict = "mistake"
            losing_move = index if after.result_for(seat) < 0 else None
        judged.append(JudgedMove(Move(*move), after, best, verdict))
        before = after
    return Analysis(start, tuple(judged), losing_move)
