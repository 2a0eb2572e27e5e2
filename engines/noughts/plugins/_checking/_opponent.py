"""The other side of the whole games that `check` plays."""

from collections import deque
from math import inf
from random import Random

from noughts.ai import Solution
from noughts.rules import Board, Move, Variant
from noughts.rules._progress import move_limit, only_fills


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
        self._longest_game = move_limit(variant) or inf
        self._settled: dict[tuple[int, Board], int] = {}
        """For a seat and a board, the move from which on it leads to no shorter win."""

    def choose(self, board: Board, played: int) -> Move:
        if not (solution := self._solution):
            return self._rng.choice(board.moves)
        seat = 1 - board.turn

        def promise(move: Move) -> tuple[bool, int, float]:
            value = solution.value(board.play(move))
            wins = value.winner == board.turn
            return wins, -value.moves * wins, self._rng.random()

        moves = sorted(board.moves, key=promise, reverse=True)
        return next((m for m in moves if self._is_open(seat, board.play(m), played + 1)), moves[0])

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
        return length < len(self.best_win[1]) if self.best_win else length <= self._longest_game

    def _is_open(self, seat: int, board: Board, played: int = 0) -> bool:
        """Whether a game through this board may yet be a shorter win."""
        if self._search(seat, board, played, depth_first=True):
            return True
        # That is quicker, but where positions recur it may have come to one by a longer way.
        return not only_fills(board.variant) and self._search(seat, board, played)

    def _search(self, seat: int, root: Board, played: int, *, depth_first: bool = False) -> bool:
        reached, waiting = {(seat, root): played}, deque([root])
        while waiting:
            board = waiting.pop() if depth_first else waiting.popleft()
            played = reached[seat, board]
            is_settled = played >= self._settled.get((seat, board), inf)
            if is_settled or not self._is_shorter(played + bool(board.moves)):
                continue
            if _has_lost(seat, board):
                return True
            for move in self.replies.get(board, board.moves) if board.turn == seat else board.moves:
                if (seat, after := board.play(move)) not in reached:
                    reached[seat, after] = played + 1
                    waiting.append(after)
        if only_fills(root.variant) or not depth_first:
            for key, played in reached.items():
                self._settled[key] = min(played, self._settled.get(key, played))
        return False


def _has_lost(seat: int, board: Board) -> bool:
    return board.outcome is not None and board.outcome.winner == 1 - seat
