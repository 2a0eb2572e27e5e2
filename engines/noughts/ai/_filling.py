"""The values of a game in which each move fills a cell, so that no position comes back."""

from collections.abc import Hashable

from noughts.ai._sizes import OverBudget, branches_too_much
from noughts.ai._value import NEVER, Value
from noughts.rules import Board, Move

_Entry = tuple[Value, tuple[Move, ...]]


class FillingTable:
    """Minimax, with every position's value and best moves kept."""

    def __init__(self, start: Board, budget: int) -> None:
        self._uses_last = start.variant.uses_last
        self._table: dict[Hashable, _Entry] = {}
        self._budget = self._limit = budget
        self._add(start)
        self._reachable = len(self._table)

    def value(self, board: Board) -> Value:
        return self._entry(board)[0]

    def best(self, board: Board) -> tuple[Move, ...]:
        return self._entry(board)[1]

    def _entry(self, board: Board) -> _Entry:
        if entry := self._table.get(self._key(board)):
            return entry
        # No game reaches this board. Such boards are kept until they fill a budget of their own.
        if len(self._table) > self._reachable + self._budget:
            while len(self._table) > self._reachable:
                self._table.popitem()
        return self._add(board)

    def _add(self, board: Board) -> _Entry:
        if branches_too_much(board):
            raise OverBudget
        self._limit = len(self._table) + self._budget
        return self._work_out(board, self._key(board))

    def _key(self, board: Board) -> Hashable:
        return board._rows, board._turn, board._memo, board._last if self._uses_last else None

    def _work_out(self, board: Board, key: Hashable) -> _Entry:
        table, seat, best = self._table, board.turn, list[Move]()
        top, value = -2 * NEVER, Value(None, 0)
        for move in board.moves:
            made = board.play(move)
            made_key = self._key(made)
            winner, moves = after = (table.get(made_key) or self._work_out(made, made_key))[0]
            rank = 0 if winner is None else NEVER - moves if winner == seat else moves - NEVER
            if rank > top:
                top, value, best = rank, after, [move]
            elif rank == top:
                best.append(move)
        end = board.outcome
        value = Value(end.winner, 0) if end else Value(value.winner, value.moves + 1)
        entry = table[key] = value, tuple(best)
        if len(table) > self._limit:
            raise OverBudget
        return entry
