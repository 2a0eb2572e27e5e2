"""The solver's verdict on each move of a game."""

from collections.abc import Iterable
from typing import NamedTuple

from noughts.ai._in_game import judge
from noughts.ai._review import Assessment, Verdict, review
from noughts.ai._solver import solve
from noughts.ai._value import Value
from noughts.rules import Move, Variant
from noughts.rules._progress import Progress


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
    played = list(history)
    boards = [step.board for step in Progress.of(variant, played).steps()]
    moves = [Move(*move) for move in played]
    judgements = (judge(solution, boards[: count + 1]) for count in range(len(boards)))
    best, values, _ = zip(*judgements, strict=True)
    known = list(map(Assessment.proved, best, values))
    loser = None if values[-1].winner is None else 1 - values[-1].winner
    found = review(moves, [board.turn for board in boards[:-1]], known, loser, solved=True)
    judged = map(JudgedMove, moves, values[1:], best, found.verdicts)
    return Analysis(values[0], tuple(judged), found.losing_move)
