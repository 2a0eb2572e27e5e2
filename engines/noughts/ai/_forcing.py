"""Whether a seat can force a result within so many moves, however the turn passes."""

from collections.abc import Callable
from math import inf

from noughts.ai._value import Value
from noughts.rules import Board


class Forcing:
    """A search for `seat`, which wants a result of `least` (1: a win, 0: a draw) or better.

    `is_hopeful(board, moves)` is asked before a board is searched, and may rule it out.
    """

    def __init__(self, seat: int, least: int, is_hopeful: Callable[[Board, int], bool]) -> None:
        self._seat, self._least, self._is_hopeful = seat, least, is_hopeful
        self._known: dict[Board, tuple[int, float]] = {}
        """The most moves that are known to be too few, and the fewest known to be enough."""

    def within(self, board: Board, moves: int) -> bool:
        """Whether the seat can make the game end well enough within this many moves."""
        if end := board.outcome:
            return Value(end.winner, 0).result_for(self._seat) >= self._least
        too_few, enough = self._known.get(board, (0, inf))
        if not too_few < moves < enough:
            return moves >= enough
        if not self._is_hopeful(board, moves):
            return False
        chooses = board.turn == self._seat
        forced = not chooses
        for move in board.moves:
            if self.within(board.play(move), moves - 1) == chooses:
                forced = chooses
                break
        self._known[board] = (too_few, moves) if forced else (moves, enough)
        return forced
