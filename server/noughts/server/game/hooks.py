"""The one place where the server calls a variant's code, which is a plugin's and may be faulty."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from operator import index
from typing import NamedTuple, TypeVar

from noughts.rules import EMPTY, Board, Cell, Line, Move, Region, Variant
from noughts.rules._progress import Draw, Progress, only_fills

log = logging.getLogger("noughts.games")

_T = TypeVar("_T")
_MOST_LOGGED = 10_000
_MOST_HANGS = 5
_MOST_REPLAYS = 200


class Answers(NamedTuple):
    """All that a variant says of one position, checked so that it can be sent and stored."""

    legal: tuple[Move, ...]
    regions: tuple[Region, ...]
    faint: tuple[Cell, ...]
    outcome: tuple[int | None, tuple[Line, ...]] | None
    draw: Draw | None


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
        self.only_fills = only_fills(variant)
        self._variant = variant
        self._time_limit = time_limit
        self._start: Progress | None = None
        self._replays: OrderedDict[tuple[Move, ...], Progress] = OrderedDict()
        self._logged: set[object] = set()
        self._hung: set[object] = set()

    @property
    def is_switched_off(self) -> bool:
        return len(self._hung) >= _MOST_HANGS

    def replay(self, history: tuple[Move, ...], turn: int) -> Progress | None:
        """The game after `history`. Where moves only fill cells, no hook runs on the way."""
        variant = self._variant
        start = self._start = self._start or self._call("start", lambda: _start(variant))
        if start is None or not history:
            return start
        if self.only_fills:
            return self._call(history, lambda: Progress(_filled(start.board, history, turn)))
        # Lists ask for the same games again and again, and an analysis for one move more each time.
        replays = self._replays
        progress: Progress | None = replays.pop(history, None) or replays.pop(history[:-1], start)
        while progress and progress.count < len(history):
            progress = self.play(progress, history[progress.count])
        if progress:
            replays[history] = progress
            if len(replays) > _MOST_REPLAYS:
                replays.popitem(last=False)
        return progress

    def play(self, progress: Progress, move: Move) -> Progress | None:
        board = progress.board
        if self.only_fills:  # Nothing depends on the earlier boards, so they are not kept.
            return self._call((board, move), lambda: Progress(board.play(move)))
        return self._call((board, move), lambda: progress.after(move))

    def answers(self, progress: Progress) -> Answers | None:
        return self._call(progress.board, lambda: _answers(progress))

    def shading(self, progress: Progress) -> tuple[tuple[Region, ...], tuple[Cell, ...]] | None:
        """The regions and faint cells, which a list can do without. They are not worth a hang."""
        board = progress.board
        return None if self._hung else self._call(board, lambda: (_regions(board), progress.faint))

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


def _start(variant: Variant) -> Progress:
    board = variant.start()
    return Progress(Board(variant, map("".join, board.rows), memo=board.memo))


def _filled(start: Board, history: Sequence[Move], turn: int) -> Board:
    cells = [list(row) for row in start.rows]
    for x, y, mark in history:
        cells[y][x] = mark
    return Board(start.variant, map("".join, cells), turn, history[-1], start.memo)


def _answers(progress: Progress) -> Answers:
    legal = progress.moves
    for x, y, mark in legal:
        if type(x) is not int or type(y) is not int or type(mark) is not str:
            legal = tuple(map(_plain, legal))
            break
    outcome = None
    if end := progress.outcome:
        lines = tuple(tuple((int(x), int(y)) for x, y in line) for line in end.lines)
        outcome = {None: None, 0: 0, 1: 1}[end.winner], lines
    return Answers(legal, _regions(progress.board), progress.faint, outcome, progress.draw)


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
