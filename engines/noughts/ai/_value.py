"""How a position ends with best play."""

from typing import NamedTuple


class Value(NamedTuple):
    """How a position ends with best play: the winning seat (`None`: a draw), in how many moves.

    A draw that need never end has 0 moves.
    """

    winner: int | None
    moves: int

    def result_for(self, seat: int) -> int:
        """1 if `seat` wins, 0 for a draw, -1 if it loses."""
        return 0 if self.winner is None else 1 if self.winner == seat else -1


OPEN_DRAW = Value(None, 0)
NEVER = 10**9
"""More moves than any game has."""


def rank(value: Value, seat: int) -> int:
    """Higher is better for `seat`: a sooner win, then any draw, then a later loss."""
    return value.result_for(seat) * (NEVER - value.moves)


def within(value: Value, moves: int) -> Value:
    """The value in a game that is drawn after so many more moves."""
    return value if value.moves <= moves else OPEN_DRAW
