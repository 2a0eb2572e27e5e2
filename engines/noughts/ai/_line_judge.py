"""Who is ahead in a game that is won by a line."""

from collections.abc import Sequence
from functools import lru_cache, partial
from operator import itemgetter

from noughts.ai._alphabeta import WON
from noughts.rules import EMPTY, Board, Move

_BEAM = 10
_REMEMBERED = 1 << 15


class LineJudge:
    """For games won by a line: counts each stretch of cells that one side could still fill."""

    def __init__(self, width: int, height: int, run: int) -> None:
        self._width, self._run = width, run
        self._lines = [line for line in _lines(width, height) if len(line) >= run]
        # Two empty slices keep the result a tuple, however few lines there are.
        slices = [slice(line.start, line.stop, line.step) for line in self._lines]
        self._read = itemgetter(*slices, slice(0), slice(0))
        self._worth = [lru_cache(_REMEMBERED)(partial(self._line_worth, mark)) for mark in "XO"]
        self._gains = lru_cache(_REMEMBERED)(self._line_gains)

    def score(self, board: Board) -> float:
        return sum(map(self._worth[board.turn], self._read("".join(board.rows))))

    def promising(self, board: Board, moves: Sequence[Move]) -> list[Move]:
        cells, width = "".join(board.rows), self._width
        gain = [0.0] * len(cells)
        opening = cells.count(EMPTY) == len(cells)
        for line, marks in zip(self._lines, self._read(cells), strict=False):
            if opening or marks.strip(EMPTY):
                for index, worth in self._gains(marks):
                    gain[line[index]] += worth
        return sorted(moves, key=lambda move: -gain[move.y * width + move.x])[:_BEAM]

    def _line_worth(self, mine: str, marks: str) -> float:
        worth = 0.0
        for _, mark, count in self._stretches(marks):
            if count == self._run:
                return WON if mark == mine else -WON
            if count:
                # A stretch is worth more to the seat that moves next, and most if that fills it.
                initiative = 100 if count == self._run - 1 else 2
                worth += 6.0**count * (initiative if mark == mine else -1)
        return worth

    def _line_gains(self, marks: str) -> tuple[tuple[int, float], ...]:
        gains = [0.0] * len(marks)
        for start, _, count in self._stretches(marks):
            for index in range(start, start + self._run):
                gains[index] += 8.0**count
        return tuple((i, gain) for i, gain in enumerate(gains) if gain and marks[i] == EMPTY)

    def _stretches(self, marks: str) -> list[tuple[int, str, int]]:
        """Where each stretch with one kind of mark or none starts, the mark, and how many."""
        held = (marks[i : i + self._run].replace(EMPTY, "") for i in range(len(marks)))
        return [
            (start, found[:1], len(found))
            for start, found in zip(range(len(marks) - self._run + 1), held, strict=False)
            if found in ("X" * len(found), "O" * len(found))
        ]


def _lines(width: int, height: int) -> list[range]:
    """Every row, column and diagonal, as indexes into the rows joined together."""
    lines = []
    for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
        for y in range(height):
            for x in range(width):
                if not (0 <= x - dx < width and 0 <= y - dy < height):
                    across = width - x if dx > 0 else x + 1 if dx else height
                    length = min(across, height - y if dy else width)
                    start, step = y * width + x, dy * width + dx or 1
                    lines.append(range(start, start + step * length, step))
    return lines
