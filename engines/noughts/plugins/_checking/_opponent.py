"""The other side of the whole games that `check` plays."""

from random import Random

from noughts.ai import Solution
from noughts.rules import Board, Move, Variant


class Opponent:
    """Without a solution it plays at random. With one it looks for the shortest win.

    It then steers each game to where a shorter win than its best may still lie, given the replies
    that it has seen.
    """

    def __init__(self, variant: Variant, solution: Solution | None, rng: Random) -> None:
        self._start, self._solution, self._rng = variant.start(), solution, rng
        self.replies: dict[Board, list[Move]] = {}
        """What the engine has played in each position."""
        self.best_win: tuple[int, tuple[Move, ...]] | None = None
        """The engine's seat, and the game."""
        self._settled: set[tuple[int, Board]] = set()

    def choose(self, board: Board, played: int) -> Move:
        if not (solution := self._solution):
            return self._rng.choice(board.moves)
        seat = 1 - board.turn

        def promise(move: Move) -> tuple[bool, int, float]:
            after = board.play(move)
            value = solution.value(after)
            speed = -value.moves if value.winner == board.turn else -len("".join(board.rows))
            return self._is_open(seat, after, played + 1), speed, self._rng.random()

        return max(board.moves, key=promise)

    def saw(self, board: Board, move: Move) -> None:
        known = self.replies.setdefault(board, [])
        if move not in known:
            if known:  # The engine plays by chance, so any line may have more to it.
                self._settled.clear()
            known.append(move)

    def finished(self, seat: int, board: Board, history: tuple[Move, ...]) -> None:
        if self._counts(seat) and _has_lost(seat, board) and self._is_shorter(len(history)):
            self.best_win = seat, history

    def seats_to_try(self) -> list[int]:
        if not self._solution:
            return [0, 1]
        return [seat for seat in (0, 1) if self._counts(seat) and self._is_open(seat, self._start)]

    def has_tried_all(self) -> bool:
        return not self.seats_to_try()

    def _counts(self, seat: int) -> bool:
        """A seat that starts out lost is not held against the engine."""
        solution = self._solution
        return solution is not None and solution.value(self._start).result_for(seat) >= 0

    def _is_shorter(self, length: int) -> bool:
        return self.best_win is None or length < len(self.best_win[1])

    def _is_open(self, seat: int, board: Board, played: int = 0) -> bool:
        """Whether a game through this board may yet be a shorter win."""
        if (seat, board) in self._settled or not self._is_shorter(played + bool(board.moves)):
            return False
        if not board.moves:
            return _has_lost(seat, board)
        moves = self.replies.get(board, board.moves) if board.turn == seat else board.moves
        if any(self._is_open(seat, board.play(move), played + 1) for move in moves):
            return True
        self._settled.add((seat, board))
        return False


def _has_lost(seat: int, board: Board) -> bool:
    return board.outcome is not None and board.outcome.winner == 1 - seat
