"""Boards as arrays and moves as numbers. Saved policies depend on it, so it may never change."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from noughts.env._survey import memo_cells, survey
from noughts.rules import EMPTY, Board, Move
from noughts.rules._progress import faint_cells, only_fills

_MOST_MEMO_CELLS = 32

Observation = dict[str, NDArray[np.int8]]


@dataclass(frozen=True)
class Encoding:
    width: int
    height: int
    planes: tuple[str, str]
    """For each seat that observes, the mark that each plane shows."""
    choices: str
    """The marks that an action chooses between. Empty if the cell decides the mark."""
    by_column: bool
    shows_last: bool
    shows_seat: bool
    shows_faint: bool = False
    memo_cells: int = 0
    """How many planes show the cells that the memo names, one each and in its order."""

    @property
    def shape(self) -> tuple[int, int, int]:
        more = self.shows_last + self.shows_faint + self.memo_cells + self.shows_seat
        return self.height, self.width, len(self.planes[0]) + more

    @property
    def actions(self) -> int:
        return self._places * max(1, len(self.choices))

    @property
    def _places(self) -> int:
        return self.width if self.by_column else self.width * self.height

    def legal(self, board: Board) -> dict[int, Move]:
        """The legal moves, by action."""
        found: dict[int, Move] = {}
        for move in board.moves:
            x, y, mark = move
            place = x if self.by_column else y * self.width + x
            choice = self.choices.find(mark) if self.choices else 0
            if choice < 0 or found.setdefault(int(choice * self._places + place), move) != move:
                raise self._unforeseen(board, f"the move ({x}, {y}, {mark!r})")
        return found

    def observe(self, board: Board, seat: int) -> Observation:
        marks = self.planes[seat]
        text = "".join(row.ljust(self.width, EMPTY) for row in board.rows)
        if strange := set(text).difference(marks, EMPTY):
            raise self._unforeseen(board, f"the mark {min(strange)!r}")
        planes = np.zeros(self.shape, np.int8)
        planes[:, :, : len(marks)] = _codes(text).reshape(self.height, -1, 1) == _codes(marks)
        if self.shows_last and board.last:
            planes[board.last.y, board.last.x, len(marks)] = 1
        plane = len(marks) + self.shows_last
        for x, y in faint_cells(board) if self.shows_faint else ():
            planes[y, x, plane] = 1
        for index, (x, y) in enumerate(memo_cells(board)[: self.memo_cells]):
            planes[y, x, plane + self.shows_faint + index] = 1
        if self.shows_seat:
            planes[:, :, -1] = seat
        mask = np.zeros(self.actions, np.int8)
        if seat == board.turn:
            mask[list(self.legal(board))] = 1
        return {"observation": planes, "action_mask": mask}

    def _unforeseen(self, board: Board, what: str) -> ValueError:
        marks = set(self.planes[0]).union(*board.rows, (move.mark for move in board.moves))
        return ValueError(
            f"The encoding of {type(board.variant).__name__} has no place for {what}. Name all its "
            f"marks in env() and policy_move(), as in marks={''.join(sorted(marks - {EMPTY}))!r}."
        )


@lru_cache(maxsize=64)
def encoding_for(start: Board, marks: str | None) -> Encoding:
    """The smallest encoding that fits the variant, or with `marks` one that assumes nothing."""
    width, height, shows_last = max(map(len, start.rows)), len(start.rows), start.variant.uses_last
    if start.outcome:
        raise ValueError(f"{type(start.variant).__name__} is over before its first move.")
    shows_faint, remembered = False, 0
    if not only_fills(start.variant):
        shows_faint = start.variant._overrides_faint
        remembered = min(survey(start).memo_cells, _MOST_MEMO_CELLS)
    if marks is not None:
        if not marks or EMPTY in marks or len(set(marks)) < len(marks):
            raise ValueError(f"marks must name each mark once, as 'XO#' does, not {marks!r}.")
        shown = shows_last, True, shows_faint, remembered
        return Encoding(width, height, (marks, marks), marks, False, *shown)
    seen = survey(start)
    first, second = seen.placed
    owned = len(first) == len(second) == 1 and first != second
    rest = "".join(mark for mark in seen.marks if mark not in first + second)
    return Encoding(
        width,
        height,
        planes=(first + second + rest, second + first + rest) if owned else (seen.marks,) * 2,
        choices="".join(sorted({*first, *second})) if seen.choice else "",
        by_column=seen.by_column,
        shows_last=shows_last,
        shows_seat=not (owned and seen.alternates),
        shows_faint=shows_faint,
        memo_cells=remembered,
    )


def _codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")
