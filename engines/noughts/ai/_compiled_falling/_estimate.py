"""Who stands better, where the search stops.

As the columns fill, one side tends to get the rows of `Grid.upper` and the other side the rest. On
7 by 6 the second seat gets the upper ones. Lines and threats count most on a side's own rows.
"""

from math import tanh
from typing import NamedTuple

from noughts.ai._compiled_falling._grid import Grid, above, playable
from noughts.ai._compiled_falling._jit import count, helper


class _Weights(NamedTuple):
    free: int
    """A window that can still be filled."""
    own: int
    """One whose empty cells are all on the side's own rows."""
    begun: int
    """One that lacks two marks."""
    begun_high: int
    """One that lacks two marks, neither of which can be played yet."""
    begun_own_row: int
    """One that lacks two marks, and lies along one of the side's own rows."""
    own_threat: int
    """Having any threat on its own rows."""
    other_threat: int
    """A column with a threat on the other rows."""
    barred: int
    """A column in which the side cannot move without losing."""


# From a logistic fit to the solved results of 12,000 positions of self-play on 7 by 6.
_LOWER = _Weights(11, 16, 40, -31, 49, 159, 63, -59)
_UPPER = _Weights(12, -1, 40, -26, 23, -18, 98, -26)
_LOWER_TO_MOVE, _UPPER_TO_MOVE = 23, -171
_SCALE = 200
LIMIT = 900
"""No estimate is further from 0."""


def expected_result(score: float) -> float:
    """An estimate as a result from -1 to 1."""
    return tanh(score / _SCALE)


@helper
def estimate(grid: Grid, mine: int, theirs: int, chances: int, dangers: int) -> int:
    """The lead of the side to move, whose threats are `chances`."""
    upper_moves = count(grid.cells & ~(mine | theirs)) % 2
    if upper_moves:
        mine, theirs, chances, dangers = theirs, mine, dangers, chances
    lead = _UPPER_TO_MOVE if upper_moves else _LOWER_TO_MOVE
    lead += _worth(grid, mine, theirs, chances, dangers, ~grid.upper, _LOWER)
    lead -= _worth(grid, theirs, mine, dangers, chances, grid.upper, _UPPER)
    return max(-LIMIT, min(LIMIT, -lead if upper_moves else lead))


@helper
def _worth(
    grid: Grid,
    marks: int,
    others: int,
    chances: int,
    dangers: int,
    rows: int,
    weights: _Weights,
) -> int:
    lowest = playable(grid, grid.cells & ~(marks | others))
    # The game ends before a cell above a threat on the opponent's own rows is reached.
    usable = marks | ~others & ~above(grid, dangers & ~rows)
    likely = marks | usable & rows
    worth = 0
    for direction in range(3):
        free = own = hidden = lacks_none = lacks_one = lacks_two = grid.windows[direction]
        for n in range(grid.run):
            shift = n * grid.steps[direction]
            held = marks >> shift
            free &= usable >> shift
            own &= likely >> shift
            hidden &= ~lowest >> shift
            lacks_two = lacks_two & held | lacks_one
            lacks_one = lacks_one & held | lacks_none
            lacks_none &= held
        begun = free & lacks_two & ~lacks_one
        worth += weights.free * count(free) + weights.own * count(own & ~lacks_one)
        worth += weights.begun * count(begun) + weights.begun_high * count(begun & hidden)
        if direction == 0:
            worth += weights.begun_own_row * count(begun & own)
    live = chances & usable
    other_rows = live & ~rows
    worth += weights.own_threat * (live & rows != 0)
    worth += weights.other_threat * count(other_rows & ~above(grid, other_rows))
    return worth + weights.barred * count(lowest & dangers >> 1)
