"""Who plays whom, and in what order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Fixture(NamedTuple):
    order: int
    """Its place among all the games, from 0."""
    pairing: tuple[int, int]
    """Two indexes into the list of engines, the lower first."""
    number: int
    """Its place among the games of this pairing, from 0."""

    @property
    def seats(self) -> tuple[int, int]:
        first, second = self.pairing
        return (second, first) if self.number % 2 else (first, second)


def round_robin(engines: int) -> list[tuple[int, int]]:
    """Every pairing, in rounds in which each engine has one opponent."""
    circle, pairings = list(range(engines + engines % 2)), []
    for _ in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        pairings += [(min(pair), max(pair)) for pair in facing if engines not in pair]
        circle.insert(1, circle.pop())
    return pairings


def fixtures(pairings: Sequence[tuple[int, int]], games: int) -> Iterator[Fixture]:
    """Two games of each pairing, then two more of each, so that a run is fair wherever it stops."""
    turns = (
        (pairing, number)
        for first in range(0, games, 2)
        for pairing in pairings
        for number in range(first, min(first + 2, games))
    )
    return (Fixture(order, *turn) for order, turn in enumerate(turns))
