"""The exact value of every position of a small game."""

from collections.abc import Iterator
from contextlib import nullcontext
from random import Random
from typing import NamedTuple

from noughts.rules import Board, Context, Move, Variant

BUDGET = 100_000
"""The most positions that a variant may have and still be solved."""

_CELL_BUDGET = 25_000_000
"""The most cells in all those positions, since a position costs more on a larger board."""
_LONGEST_GAME = 300
"""Solving recurses for each move."""

# Each move fills a cell, so a game within the budget has nowhere near this many ways to be played:
# 17 cells filled in any order are already 131,072 positions, and only 4e14 games.
_HOPELESS_GAMES = 10**18
# The ways to play n moves, divided by their n! orders, are on average fewer than the positions.
_HOPELESS_POSITIONS = 10**10

_Key = tuple[tuple[str, ...], int, Move | None]


class Value(NamedTuple):
    """How a position ends with best play: the winning seat (`None`: a draw), in how many moves."""

    winner: int | None
    moves: int

    def result_for(self, seat: int) -> int:
        """1 if `seat` wins, 0 for a draw, -1 if it loses."""
        return 0 if self.winner is None else 1 if self.winner == seat else -1


class _OverBudget(Exception):
    pass


class Solution:
    """A solved variant, from `solve`. Best play wins soonest and loses latest."""

    def __init__(self, variant: Variant) -> None:
        self._uses_last = variant.uses_last
        self._table: dict[_Key, tuple[Value, tuple[Move, ...]]] = {}
        self._limit: int | None = min(BUDGET, _CELL_BUDGET // (variant.width * variant.height))
        self._entry(variant.start())
        # Boards that no game reaches are solved when asked about, whatever the table's size.
        self._limit = None

    def value(self, board: Board) -> Value:
        """How the game ends from here with best play."""
        return self._entry(board)[0]

    def best(self, board: Board) -> tuple[Move, ...]:
        """All the best moves; none if the game is over."""
        return self._entry(board)[1]

    def _best_within(self, board: Board, sight: int) -> list[Move]:
        """The moves that look best to a player who sees only `sight` moves ahead."""

        def rank(move: Move) -> int:
            value = self.value(board.play(move))
            return value.result_for(board.turn) * max(0, sight - value.moves)

        ranks = {move: rank(move) for move in board.moves}
        top = max(ranks.values())
        return [move for move in board.moves if ranks[move] == top]

    def _entry(self, board: Board) -> tuple[Value, tuple[Move, ...]]:
        key = (board.rows, board.turn, board.last if self._uses_last else None)
        entry = self._table.get(key)
        if entry is None:
            entry = self._table[key] = self._work_out(board)
            if self._limit is not None and len(self._table) > self._limit:
                raise _OverBudget
        return entry

    def _work_out(self, board: Board) -> tuple[Value, tuple[Move, ...]]:
        if end := board.outcome:
            return Value(end.winner, 0), ()
        seat, best = board.turn, list[Move]()
        top, value = -2 * BUDGET, Value(None, 0)
        for move in board.moves:
            winner, moves = after = self._entry(board.play(move))[0]
            rank = 0 if winner is None else BUDGET - moves if winner == seat else moves - BUDGET
            if rank > top:
                top, value, best = rank, after, [move]
            elif rank == top:
                best.append(move)
        return Value(value.winner, value.moves + 1), tuple(best)


_solutions: dict[Variant, Solution | None] = {}


def solve(variant: Variant, ctx: Context | None = None) -> Solution | None:
    """Solve `variant`, or return `None` if it has over 100,000 positions. Either is remembered.

    On a board of over 250 cells the limit is lower in proportion.
    An engine passes its context, so that the first solving is not taken from its time.
    """
    if variant not in _solutions:
        with ctx._off_clock() if ctx else nullcontext():
            try:
                _solutions[variant] = None if _plainly_too_large(variant) else Solution(variant)
            except _OverBudget:
                _solutions[variant] = None
    return _solutions[variant]


def random_game(board: Board, rng: Random) -> Iterator[Board]:
    """Each board of a game played at random, from `board` to the end."""
    yield board
    while board.moves:
        board = board.play(rng.choice(board.moves))
        yield board


def _plainly_too_large(variant: Variant) -> bool:
    """Tell in milliseconds what running out of budget would take seconds to show."""
    rng, start = Random(0), variant.start()
    for _ in range(12):
        games, positions = 1, 1.0
        for played, board in enumerate(random_game(start, rng), 1):
            games *= len(board.moves) or 1
            positions *= len(board.moves) / played
            if games > _HOPELESS_GAMES or positions > _HOPELESS_POSITIONS or played > _LONGEST_GAME:
                return True
    return False
