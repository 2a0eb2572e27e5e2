"""The one place where the server calls a variant's code, which is a plugin's and may be faulty."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from operator import index
from typing import NamedTuple, TypeVar

from noughts.rules import EMPTY, Board, Line, Move, Region, Variant

log = logging.getLogger("noughts.games")

_T = TypeVar("_T")
_MOST_LOGGED = 10_000
_MOST_HANGS = 5


class Answers(NamedTuple):
    """All that a variant says of one board, checked so that it can be sent and stored."""

    legal: tuple[Move, ...]
    regions: tuple[Region, ...]
    outcome: tuple[int | None, tuple[Line, ...]] | None


class TookTooLong(BaseException):
    """Not an `Exception`, so that a hook's own `except Exception` does not swallow it."""


class Hooks:
    """One variant's hooks. A method returns `None` if a hook raises or is interrupted.

    `time_limit` is entered around each call, and raises `TookTooLong` in a hook that hangs. The
    whole server waits for such a hook, so each variant may hang only a few times.
    """

    def __init__(
        self, name: str, variant: Variant, time_limit: AbstractContextManager[object]
    ) -> None:
        self.name = name
        self.blank = (EMPTY * variant.width,) * variant.height
        """Rows to show where there is no board."""
        self._variant = variant
        self._time_limit = time_limit
        self._start: Board | None = None
        self._logged: set[object] = set()
        self._hung: set[object] = set()

    @property
    def is_switched_off(self) -> bool:
        return len(self._hung) >= _MOST_HANGS

    def board(self, history: tuple[Move, ...], turn: int) -> Board | None:
        """The board after `history`. No hook runs for the positions on the way."""
        variant = self._variant
        start = self._start = self._start or self._call(
            "start", lambda: _board(variant, variant.start().rows, (), 0)
        )
        if start is None or not history:
            return start
        return self._call(history, lambda: _board(variant, start.rows, history, turn))

    def play(self, board: Board, move: Move) -> Board | None:
        return self._call((board, move), lambda: board.play(move))

    def answers(self, board: Board) -> Answers | None:
        return self._call(board, lambda: _answers(board))

    def regions(self, board: Board) -> tuple[Region, ...] | None:
        """For a list or a replay, which can do without them and is not worth another hang."""
        return None if self._hung else self._call(board, lambda: _regions(board))

    def _call(self, question: object, function: Callable[[], _T]) -> _T | None:
        """A question that hung is not asked again. One that raised is, but is logged only once."""
        if self._hung and (question in self._hung or self.is_switched_off):
            return None
        try:
            with self._time_limit:
                return function()
        except BaseException as error:  # Even `sys.exit()` in a hook must end only its game.
            if question not in self._logged and len(self._logged) < _MOST_LOGGED:
                self._logged.add(question)
                log.exception("A hook of the variant %s failed", self.name)
            if isinstance(error, TookTooLong):
                self._hung.add(question)
                if self.is_switched_off:
                    log.error("The variant %s keeps hanging, and is off until a restart", self.name)
            return None


def _board(variant: Variant, start: Sequence[str], history: Sequence[Move], turn: int) -> Board:
    cells = [list(row) for row in start]
    for x, y, mark in history:
        cells[y][x] = mark
    return Board(variant, map("".join, cells), turn, history[-1] if history else None)


def _answers(board: Board) -> Answers:
    legal = board.moves
    for x, y, mark in legal:
        if type(x) is not int or type(y) is not int or type(mark) is not str:
            legal = tuple(map(_plain, legal))
            break
    outcome = None
    if end := board.outcome:
        lines = tuple(tuple((int(x), int(y)) for x, y in line) for line in end.lines)
        outcome = {None: None, 0: 0, 1: 1}[end.winner], lines
    return Answers(legal, _regions(board), outcome)


def _plain(move: Move) -> Move:
    """numpy's numbers and strings will do. Anything else raises."""
    x, y, mark = move
    if not isinstance(mark, str):
        raise TypeError(f"{move!r} is not a move")
    return Move(index(x), index(y), str(mark))


def _regions(board: Board) -> tuple[Region, ...]:
    regions = (Region(*region) for region in board.variant.regions(board))
    return tuple(
        Region(int(x), int(y), int(width), int(height), None if mark is None else str(mark))
        for x, y, width, height, mark in regions
    )
