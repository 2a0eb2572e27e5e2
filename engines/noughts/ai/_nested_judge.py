"""Who is ahead in a game of nine small boards."""

from collections.abc import Sequence
from functools import cache, lru_cache

from noughts.ai._alphabeta import WON
from noughts.rules import Board, Move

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


@lru_cache(1 << 15)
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
