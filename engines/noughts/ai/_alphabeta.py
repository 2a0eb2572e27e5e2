"""Alpha-beta search, one move deeper each time round, for games that a judge understands."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

from noughts.rules import EMPTY, Board, Move, Outcome

WON = 1e15
"""No estimate comes near this, unless the board shows a win."""

_INFINITY = 4.0 * WON


class Judge(Protocol):
    def score(self, board: Board) -> float:
        """How good the board looks for the seat to move."""

    def promising(self, board: Board, moves: Sequence[Move]) -> list[Move]:
        """Those of `moves` that are worth searching, the likeliest first."""


class TimeUp(Exception):
    """Unwinds a search."""


def deepen(
    board: Board, moves: list[Move], score: Callable[[Move, int, float], float], won: float
) -> Move:
    """The best of `moves` at the greatest depth reached before `score` raises `TimeUp`.

    `score(move, depth, alpha)` need be exact only above `alpha`. From `won` up, it is a sure win.
    """
    with suppress(TimeUp):
        for depth in range("".join(board.rows).count(EMPTY)):
            alpha = -2 * won
            for move in tuple(moves):
                if (worth := score(move, depth, alpha)) > alpha:
                    # The last round's best is tried first, so half a round can only improve on it.
                    alpha = worth
                    moves.insert(0, moves.pop(moves.index(move)))
            if abs(alpha) >= won:
                break
    return moves[0]


def alphabeta(board: Board, moves: list[Move], judge: Judge, time_up: Callable[[], bool]) -> Move:
    """The best of `moves` that there was time to find."""
    tree = _Tree(judge, time_up)

    def score(move: Move, depth: int, alpha: float) -> float:
        return -tree.score(board.play(move), depth, -_INFINITY, -alpha)

    return deepen(board, judge.promising(board, moves), score, WON)


class _Tree:
    def __init__(self, judge: Judge, time_up: Callable[[], bool]) -> None:
        self._judge = judge
        self._time_up = time_up
        # Each board's moves, best first as far as is known. Good order is what makes pruning work.
        self._order: dict[Board, list[Move]] = {}
        self._refutation: dict[int, Move] = {}

    def score(self, board: Board, depth: int, alpha: float, beta: float) -> float:
        """The worth of `board` to the seat to move, exact if between `alpha` and `beta`."""
        if depth == 0:
            end = board.variant.outcome(board)
            return _final(end, board.turn, 0) if end else self._judge.score(board)
        if self._time_up():
            raise TimeUp
        moves = self._order.get(board)
        if moves is None:
            if end := board.outcome:
                return _final(end, board.turn, depth)
            moves = self._order[board] = self._judge.promising(board, board.moves)
            if (refutation := self._refutation.get(depth)) in moves:
                moves.insert(0, moves.pop(moves.index(refutation)))
        for index, move in enumerate(tuple(moves)):
            score = -self.score(board.play(move), depth - 1, -beta, -alpha)
            if score > alpha:
                alpha = score
                moves.insert(0, moves.pop(index))
                if alpha >= beta:
                    self._refutation[depth] = move
                    break
        return alpha


def _final(end: Outcome, seat: int, depth_left: int) -> float:
    if end.winner is None:
        return 0.0
    return WON + depth_left if end.winner == seat else -WON - depth_left
