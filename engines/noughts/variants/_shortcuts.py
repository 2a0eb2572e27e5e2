"""Shortcuts for the built-in variants, which make searching and training through `Board` quick."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from operator import getitem
from typing import Any

from noughts.rules import EMPTY, Board, Move, Variant
from noughts.rules._grid import filled
from noughts.rules._shortcut import Advanced, Rows

_Moves = tuple[Move, ...]


class Remembered:
    """For a game with few positions: what the hooks said of each is kept, with where it leads.

    A state is the seat to move, and for each legal move what follows it, once that is known.
    """

    def __init__(self) -> None:
        self._positions: dict[Rows, Advanced] = {}

    def __set_name__(self, variant: Callable[[], Variant], name: str) -> None:
        self._variant = variant()

    def start(self) -> Advanced:
        return self._position((EMPTY * 3,) * 3, 0, None)

    def advance(
        self, state: tuple[int, list[Advanced | None]], rows: Rows, move: Move, index: int
    ) -> Advanced:
        turn, following = state
        if (after := following[index]) is None:
            after = following[index] = self._position(filled(rows, *move), 1 - turn, move)
        return after

    def _position(self, rows: Rows, turn: int, last: Move | None) -> Advanced:
        if (position := self._positions.get(rows)) is None:
            moves = Board(self._variant, rows, turn, last).moves
            position = self._positions[rows] = rows, moves or None, (turn, [None] * len(moves))
        return position


class Falling:
    """For four in a row.

    A state is the cells of the seat to move and of the other, as bits, and the moves of each. A row
    has eight bits, one of them always empty, so that no line runs on from one row into the next.
    """

    def start(self) -> Advanced:
        return (EMPTY * 7,) * 6, _FLOOR[0], (0, 0, *_FLOOR)

    def advance(
        self, state: tuple[int, int, _Moves, _Moves], rows: Rows, move: Move, index: int
    ) -> Advanced:
        own, others, played, offered = state
        x, y, mark = move
        rows = filled(rows, x, y, mark)
        own |= 1 << 8 * y + x
        for step in 1, 7, 8, 9:
            pairs = own & own >> step
            if pairs & pairs >> 2 * step:
                return rows, None, None
        later, now = [*played], [*offered]
        if y:
            later[index], now[index] = _ABOVE[move]
        else:
            del later[index], now[index]
        moves = tuple(now)
        return rows, moves or None, (others, own, moves, later)


_FLOOR = [tuple(Move(x, 5, mark) for x in range(7)) for mark in "XO"]
_ABOVE = {
    Move(x, y, mark): (Move(x, y - 1, mark), Move(x, y - 1, other))
    for x in range(7)
    for y in range(1, 6)
    for mark, other in ("XO", "OX")
}


class Nested:
    """For ultimate.

    A state is a list of sets of nine bits: the closed cells of each small board, then for X and for
    O its cells in each small board and the small boards that it has won.
    """

    def __init__(self, lines: tuple[tuple[int, int, int], ...], moves: dict[str, Any]) -> None:
        """`moves` has, by mark, the nine moves of each small board."""
        self._lines, self._moves = [1 << a | 1 << b | 1 << c for a, b, c in lines], moves

    def start(self) -> Advanced:
        return (EMPTY * 9,) * 9, tuple(chain(*self._moves["X"])), [0] * 29

    def advance(self, state: list[int], rows: Rows, move: Move, index: int) -> Advanced:
        x, y, mark = move
        rows, state = filled(rows, x, y, mark), [*state]
        has_line, facts = self._tables
        small, cell, own, won, replies = facts[move]
        state[own] |= 1 << cell
        if has_line[state[own]]:
            state[small] = 511
            state[won] |= 1 << small
            if has_line[state[won]]:
                return rows, None, None
        else:
            state[small] |= 1 << cell
        moves = replies[cell][state[cell]] or sum(map(getitem, replies, state), ())
        return rows, moves or None, state

    @cached_property
    def _tables(self) -> tuple[list[bool], dict[Move, tuple[int, int, int, int, Any]]]:
        """Whether a set of cells holds a line, and for each move its places in a state.

        With those come the other mark's moves, by small board and its closed cells.
        """
        has_line = [any(cells & line == line for line in self._lines) for cells in range(512)]
        facts = {}
        for first, mark, other in (9, "X", "O"), (19, "O", "X"):
            replies = [_without_each_set(moves) for moves in self._moves[other]]
            for small, moves in enumerate(self._moves[mark]):
                for cell, move in enumerate(moves):
                    facts[move] = small, cell, first + small, first + 9, replies
        return has_line, facts


def _without_each_set(moves: list[Move]) -> list[_Moves]:
    """Item n has the moves whose bit is not set in n."""
    table: list[_Moves] = [()]
    for move in moves:
        table = [(*kept, move) for kept in table] + table
    return table
