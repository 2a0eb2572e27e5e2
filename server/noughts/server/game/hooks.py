"""The one place where the server calls a variant's code, which is a plugin's and may be faulty."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeVar

from noughts.rules import EMPTY, Board, Line, Move, Region, Variant

log = logging.getLogger("noughts.games")

_T = TypeVar("_T")
_MOST_FAILURES = 10_000


class Answers(NamedTuple):
    """All that a variant says of one board, checked so that it can be sent and stored."""

    legal: tuple[Move, ...]
    regions: tuple[Region, ...]
    outcome: tuple[int | None, tuple[Line, ...]] | None


class Hooks:
    """One variant's hooks. A method returns `None` if a hook raises or is interrupted.

    `time_limit` is entered around each call, and raises in a hook that takes too long.
    """

    def __init__(
        self, name: str, variant: Variant, time_limit: AbstractContextManager[object]
    ) -> None:
        self.name = name
        self.blank = (EMPTY * variant.width,) * variant.height
        """Rows to show where there is no board."""
        self._time_limit = time_limit
        self._failed: set[Board] = set()
        """Remembered, so that a hook that hangs holds the server up once and not at each look."""
        self.start = self._call(lambda: _board(variant, variant.start().rows, (), 0))

    def board(self, history: Sequence[Move], turn: int) -> Board | None:
        """The board after `history`. No hook runs for the positions on the way."""
        if (start := self.start) is None or not history:
            return start
        return self._call(lambda: _board(start.variant, start.rows, history, turn))

    def play(self, board: Board, move: Move) -> Board | None:
        return self._call(lambda: board.play(move))

    def answers(self, board: Board) -> Answers | None:
        return self._ask(_answers, board)

    def regions(self, board: Board) -> tuple[Region, ...] | None:
        return self._ask(_regions, board)

    def _ask(self, question: Callable[[Board], _T], board: Board) -> _T | None:
        if board in self._failed:
            return None
        answer = self._call(lambda: question(board))
        if answer is None and len(self._failed) < _MOST_FAILURES:
            self._failed.add(board)
        return answer

    def _call(self, function: Callable[[], _T]) -> _T | None:
        try:
            with self._time_limit:
                return function()
        except BaseException:  # Even `sys.exit()` in a hook must end no more than its game.
            log.exception("A hook of the variant %s failed", self.name)
            return None


def _board(variant: Variant, start: Sequence[str], history: Sequence[Move], turn: int) -> Board:
    cells = [list(row) for row in start]
    for x, y, mark in history:
        cells[y][x] = mark
    return Board(variant, map("".join, cells), turn, history[-1] if history else None)


def _answers(board: Board) -> Answers:
    for x, y, mark in board.moves:
        if type(x) is not int or type(y) is not int or type(mark) is not str:
            raise TypeError(f"{(x, y, mark)!r} is not a move")
    outcome = None
    if end := board.outcome:
        lines = tuple(tuple((int(x), int(y)) for x, y in line) for line in end.lines)
        outcome = {None: None, 0: 0, 1: 1}[end.winner], lines
    return Answers(board.moves, _regions(board), outcome)


def _regions(board: Board) -> tuple[Region, ...]:
    regions = (Region(*region) for region in board.variant.regions(board))
    return tuple(
        Region(int(x), int(y), int(width), int(height), None if mark is None else str(mark))
        for x, y, width, height, mark in regions
    )
