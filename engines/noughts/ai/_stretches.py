"""Lines of equal marks, found on a whole board at once by shifting the bits of an integer."""

from collections.abc import Iterator, Sequence

from noughts.rules import EMPTY, Cell


class Stretches:
    """The marks of a board as bits, in reading order, with a spare bit between rows."""

    def __init__(self, rows: Sequence[str], run: int, exact: bool = False) -> None:
        self._text = "\n".join(rows)[::-1]
        self._run, self._exact = run, exact
        self._down = len(rows[0]) + 1
        self._steps = (1, self._down, self._down + 1, self._down - 1)

    def has_line(self, mark: str) -> bool:
        marks = self._bits(mark)
        return bool(self._completing(marks) & marks)

    def completing(self, mark: str) -> list[Cell]:
        """The empty cells on which `mark` would make a line, in reading order."""
        found = self._completing(self._bits(mark))
        return list(self._cells(found & self._bits(EMPTY))) if found else []

    def _bits(self, mark: str) -> int:
        return int(self._text.translate(_Ones({ord(mark): "1"})), 2)

    def _completing(self, marks: int) -> int:
        found = 0
        for step in self._steps:
            # The cells with at least 0, 1, 2... marks straight behind them, and ahead of them.
            behind, ahead = [-1], [-1]
            for distance in range(step, step * (self._run + 1), step):
                behind.append(behind[-1] & marks << distance)
                ahead.append(ahead[-1] & marks >> distance)
            for back in range(self._run):
                forth = self._run - 1 - back
                cells = behind[back] & ahead[forth]
                found |= cells & ~(behind[back + 1] | ahead[forth + 1]) if self._exact else cells
        return found

    def _cells(self, bits: int) -> Iterator[Cell]:
        digits = f"{bits:b}"[::-1]
        index = -1
        while (index := digits.find("1", index + 1)) >= 0:
            yield index % self._down, index // self._down


class _Ones(dict[int, str]):
    def __missing__(self, other: int) -> str:
        return "0"
