"""Estimates of who is ahead, for the two shapes of game that have one."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from random import Random
from typing import Protocol

from noughts.ai._solver import random_game
from noughts.rules import EMPTY, Board, Move, Variant

WON = 1e9
"""No estimate comes near this, unless the board shows a win."""

_BEAM = 10
_REMEMBERED = 1 << 15


class Judge(Protocol):
    def score(self, board: Board) -> float:
        """How good the board looks for the seat to move."""

    def promising(self, board: Board, moves: Sequence[Move]) -> list[Move]:
        """Those of `moves` that are worth searching, the likeliest first."""


@cache
def judge_for(variant: Variant) -> Judge | None:
    """A judge that calls the winner of some random games correctly, if there is one.

    Trying them out, and not going by class, lets a plugin of the same shape have one too, and
    keeps them from a subclass that turns the aim around.
    """
    start, rng = variant.start(), Random(0)
    games = [list(random_game(start, rng)) for _ in range(6)]
    if any(b.last and b.last.mark != "OX"[b.turn] for game in games for b in game[1:]):
        return None
    width, height = len(start.rows[0]), len(start.rows)
    judges: list[Judge] = [LineJudge(width, height, variant.run, falls=variant.falls)]
    if width == height == 9:
        judges.append(NestedJudge())

    def agrees(judge: Judge, board: Board) -> bool:
        score = judge.score(board)
        called = None if abs(score) < WON / 2 else board.turn if score > 0 else 1 - board.turn
        return called == (board.outcome.winner if board.outcome else None)

    return next((j for j in judges if all(agrees(j, b) for g in games for b in g[-2:])), None)


class LineJudge:
    """For games won by a line: counts each stretch of cells that one side could still fill."""

    def __init__(self, width: int, height: int, run: int, *, falls: bool) -> None:
        self._width, self._run, self._falls = width, run, falls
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
            if mark == mine:
                # Where marks fall, the one cell that is missing may be out of reach.
                ready = count == self._run - 1 and not self._falls
                worth += 6.0**count * (100 if ready else 1 if self._falls else 2)
            elif count:
                worth -= 6.0**count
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


_THREES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class NestedJudge:
    """For nine small boards: rates each side's chance of each, then of three in a row."""

    def score(self, board: Board) -> float:
        r = board.rows
        xs, os = zip(
            *_band(r[0] + r[1] + r[2]),
            *_band(r[3] + r[4] + r[5]),
            *_band(r[6] + r[7] + r[8]),
            strict=True,
        )
        lead = _prospects(xs) - _prospects(os)
        return -lead if board.turn else lead

    def promising(self, board: Board, moves: Sequence[Move]) -> list[Move]:
        return list(moves)


def _prospects(chance: Sequence[float]) -> float:
    a, b, c, d, e, f, g, h, i = chance
    lines = (a * b * c, d * e * f, g * h * i, a * d * g, b * e * h, c * f * i, a * e * i, c * e * g)
    return WON if 1.0 in lines else sum(lines)


@lru_cache(_REMEMBERED)
def _band(rows: str) -> tuple[tuple[float, float], ...]:
    smalls = (rows[x : x + 3] + rows[x + 9 : x + 12] + rows[x + 18 : x + 21] for x in (0, 3, 6))
    return tuple(map(_small_chances, smalls))


@cache
def _small_chances(cells: str) -> tuple[float, float]:
    """Roughly how likely X and O each are to win a small board."""
    lines = [cells[a] + cells[b] + cells[c] for a, b, c in _THREES]
    if "XXX" in lines or "OOO" in lines:
        return float("XXX" in lines), float("OOO" in lines)
    x, o = (
        sum((1, 3, 12)[line.count(mine)] for line in lines if theirs not in line)
        for mine, theirs in ("XO", "OX")
    )
    return x / (x + o + 12), o / (x + o + 12)
