"""Ever deeper searches, until the time is up or the result is proved."""

from collections.abc import Callable
from random import Random
from statistics import fmean

from noughts.ai._compiled_lines._searcher import Searcher, searching
from noughts.ai._compiled_lines._state import LIKELY, PLY, TO_THE_END, WON
from noughts.ai._compiled_lines._weights import expectation
from noughts.ai._finding import Finding, Shape
from noughts.ai._value import Value
from noughts.rules import EMPTY, Board, Variant

_DEEPEST = 60
_UNPROVED = 0.98
"""The most that is expected of a position without a proof."""
_FOR_A_SCORE = 60_000
"""The work that is spent on a forced move, of which only the score is in doubt."""
_FOR_A_SHORTER_WIN = 10_000


def search(board: Board, shape: Shape, rng: Random, time_left: Callable[[], float]) -> Finding:
    """The best move on an unfinished board that is found before `time_left` reaches 0."""
    with searching(board, shape, rng) as searcher:
        return _deepen(searcher, shape, board.turn, lambda: time_left() > 0)


def prepare(shape: Shape) -> None:
    """Compile or load the search, and make its tables for `shape`."""
    board = Board(Variant(), [EMPTY * shape.width] * shape.height)
    search(board, shape, Random(0), lambda: 0.0)


def _deepen(searcher: Searcher, shape: Shape, seat: int, has_time: Callable[[], bool]) -> Finding:
    def go_on() -> bool:
        return has_time() and not (searcher.forced and searcher.work > _FOR_A_SCORE)

    expected: list[float] = []
    empties = searcher.empties
    horizon = 0 if searcher.dead else empties
    for plies in range(1, _DEEPEST + 1):
        depth = TO_THE_END if plies >= horizon else plies * PLY
        score = searcher.score(depth, -LIKELY, LIKELY, go_on)
        if score is None:
            break
        expected.append(_UNPROVED * expectation(score, shape))
        if abs(score) == LIKELY:
            # This outweighs the depth before, whether or not there is time to prove it.
            expected.append(expected[-1])
            window = (LIKELY, WON) if score > 0 else (-WON, -LIKELY)
            proof = searcher.score(depth, *window, go_on)
            if proof is None:
                break
            score = proof if proof * score > LIKELY * LIKELY else score
        elif score < -LIKELY:
            # Every move has been refuted, but not yet compared for how long it holds out.
            longest = searcher.score(depth, -WON, -LIKELY, go_on)
            score = longest if longest is not None and longest < -LIKELY else score
        if score > LIKELY:
            score = _shorten(searcher, depth, score, has_time)
            return Finding(searcher.move, 1.0, Value(seat, WON - score))
        if score < -LIKELY:
            return Finding(searcher.move, -1.0, Value(1 - seat, WON + score))
        if depth == TO_THE_END:
            return Finding(searcher.move, 0.0, Value(None, empties))
    expected = expected or [_UNPROVED * expectation(searcher.guess, shape)]
    # The seat that moved last in a search looks better off than it is, so two depths are averaged.
    return Finding(searcher.move, fmean(expected[-2:]))


def _shorten(searcher: Searcher, depth: int, score: int, has_time: Callable[[], bool]) -> int:
    """Spend a little more on finding a quicker win than the one that is proved."""
    limit = searcher.work * 3 // 2 + _FOR_A_SHORTER_WIN
    for extra in range(4):
        if WON - score <= 3:
            break
        deeper = min(depth + extra * PLY, TO_THE_END)
        found = searcher.score(deeper, score, WON, lambda: searcher.work < limit and has_time())
        if found is None:
            break
        score = max(score, found)
    return score
