"""What the searches of large games are given, and what they return."""

from typing import Literal, NamedTuple

from noughts.ai._value import Value
from noughts.rules import Move


class Shape(NamedTuple):
    """Rules that a compiled search knows. Seat 0 places X, and seat 1 places O.

    In `lines` any empty cell may be taken, and in `falling` only the lowest of a column. In both, a
    line of `run` of your own marks wins. `nested` is ultimate's nine small boards.
    """

    kind: Literal["lines", "falling", "nested"]
    width: int
    height: int
    run: int
    exact: bool = False
    """A line longer than `run` does not win."""


class Finding(NamedTuple):
    """The best move that a search found, and what it makes of the position."""

    move: Move
    score: float
    """The result to be expected for the seat to move: from -1, a loss, to 1, a win."""
    value: Value | None = None
    """Only if the result is proved. Its `moves` may be more than best play needs."""
