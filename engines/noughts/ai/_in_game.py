"""The solver's values in a game under way, where a third repetition or the move limit is a draw."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple, Self

from noughts.ai._forcing import Forcing
from noughts.ai._graph import Graph
from noughts.ai._solver import Solution
from noughts.ai._value import NEVER, OPEN_DRAW, Value, rank, within
from noughts.rules import Board, IllegalMove, Move
from noughts.rules._progress import move_limit, only_fills

_DETOUR = 12
"""How many moves longer a win may become to avoid a repetition, and still be found."""


class Judgement(NamedTuple):
    best: tuple[Move, ...]
    value: Value
    preferred: tuple[Move, ...]
    """Of the best moves, those that would also be best if no draw were called."""


class Limits(NamedTuple):
    """What would have a game called a draw."""

    left: int = NEVER
    """How many more moves it can have."""
    spent: frozenset[Board] = frozenset()
    """The boards that have occurred twice."""

    @classmethod
    def of(cls, boards: Sequence[Board]) -> Self:
        if (limit := move_limit(boards[0].variant)) is None:
            return cls()
        twice = frozenset(board for board, times in Counter(boards).items() if times >= 2)
        return cls(limit + 1 - len(boards), twice)

    def after_a_move(self) -> Self:
        return self._replace(left=self.left - 1)

    def draw(self, board: Board) -> bool:
        """Whether an unfinished board that has just been reached is a draw."""
        return self.left <= 0 or (bool(self.spent) and board in self.spent)


def boards_of(board: Board, history: Sequence[Move]) -> list[Board]:
    """The boards of the game so far. `board` alone if those before it are unknown or irrelevant."""
    if history and not only_fills(board.variant):
        with suppress(IllegalMove):
            boards = list(accumulate(history, Board.play, initial=board.variant.start()))
            if boards[-1] == board:
                return boards
    return [board]


def is_called_drawn(boards: Sequence[Board]) -> bool:
    """Whether the game is drawn by repetition or length."""
    board, limit = boards[-1], move_limit(boards[-1].variant)
    if limit is None or board.outcome:
        return False
    return boards.count(board) >= 3 or len(boards) > limit


def judge(solution: Solution, boards: Sequence[Board]) -> Judgement:
    """The value of the last board, and its best moves."""
    board, graph = boards[-1], solution._table
    if not isinstance(graph, Graph) or board.outcome or boards[0] != board.variant.start():
        return Judgement(best := solution.best(board), solution.value(board), best)
    if is_called_drawn(boards):
        return Judgement((), OPEN_DRAW, ())
    limits = Limits.of(boards).after_a_move()
    made = {move: board.play(move) for move in board.moves}
    values = {move: _value(graph, limits, each) for move, each in made.items()}
    best = _highest(values, board.turn)
    preferred = _highest({move: graph.unlimited(made[move]) for move in best}, board.turn)
    winner, moves = values[best[0]]
    if winner is not None:
        return Judgement(best, Value(winner, moves + 1), preferred)
    usual = graph.unlimited(board)
    return Judgement(best, usual if usual.winner is None else OPEN_DRAW, preferred)


def _highest(values: dict[Move, Value], seat: int) -> tuple[Move, ...]:
    top = max(rank(value, seat) for value in values.values())
    return tuple(move for move, value in values.items() if rank(value, seat) == top)


def _value(graph: Graph, limits: Limits, board: Board) -> Value:
    left, spent = limits
    winner, soonest = value = within(graph.unlimited(board), left)
    if winner is None or not spent:
        return value

    def is_hopeful(each: Board, moves: int) -> bool:
        return each not in spent and within(graph.unlimited(each), moves).winner == winner

    forcing = Forcing(winner, 1, is_hopeful)
    lengths = range(soonest, min(soonest + _DETOUR, left) + 1)
    return next((Value(winner, n) for n in lengths if forcing.within(board, n)), OPEN_DRAW)
