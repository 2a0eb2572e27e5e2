"""The solver's values in a game under way, where a third repetition or the move limit is a draw."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from noughts.ai._forcing import Forcing
from noughts.ai._graph import Graph
from noughts.ai._solver import Solution
from noughts.ai._value import OPEN_DRAW, Value, rank, within
from noughts.rules import Board, IllegalMove, Move
from noughts.rules._progress import move_limit, only_fills

_DETOUR = 12
"""How many moves longer a win may become to avoid a repetition, and still be found."""


class Judgement(NamedTuple):
    best: tuple[Move, ...]
    value: Value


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
    if not isinstance(graph, Graph) or len(boards) == 1 or board.outcome:
        return Judgement(solution.best(board), solution.value(board))
    if is_called_drawn(boards):
        return Judgement((), OPEN_DRAW)
    spent = {each for each, times in Counter(boards).items() if times >= 2}
    value_after = partial(_value, graph, spent, board.variant.max_moves - len(boards))
    made = {move: board.play(move) for move in board.moves}
    values = {move: value_after(each) for move, each in made.items()}
    # Of moves that all draw, those that would be best if the game went on give most chances.
    ranks = {
        move: (rank(values[move], board.turn), rank(graph.unlimited(each), board.turn))
        for move, each in made.items()
    }
    best = tuple(move for move in made if ranks[move] == max(ranks.values()))
    winner, moves = values[best[0]]
    if winner is not None:
        return Judgement(best, Value(winner, moves + 1))
    usual = graph.unlimited(board)
    return Judgement(best, usual if usual.winner is None else OPEN_DRAW)


def _value(graph: Graph, spent: set[Board], left: int, board: Board) -> Value:
    """With `left` moves to go, where reaching any of the `spent` boards is a draw."""
    winner, soonest = value = within(graph.unlimited(board), left)
    if winner is None or not spent:
        return value

    def is_hopeful(each: Board, moves: int) -> bool:
        return each not in spent and within(graph.unlimited(each), moves).winner == winner

    forcing = Forcing(winner, 1, is_hopeful)
    lengths = range(soonest, min(soonest + _DETOUR, left) + 1)
    return next((Value(winner, n) for n in lengths if forcing.within(board, n)), OPEN_DRAW)
