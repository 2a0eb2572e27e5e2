"""Who stands better, where the search stops.

As the columns fill, one side tends to get the rows of `Grid.upper` and the other side the rest. On
7 by 6 the second seat gets the upper ones. Lines and threats count most on a side's own rows.
"""

from math import tanh

from noughts.ai._compiled_falling._grid import Grid, above
from noughts.ai._compiled_falling._jit import count, helper

_LOWER = (2, 2, 3, 5, 3, 30, 8, 4, 30, 30)
_UPPER = (2, 2, 3, 5, 3, 20, 12, 4, 30, 20)
_LOWER_TO_MOVE, _UPPER_TO_MOVE = 5, -5
_SCALE = 100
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
    weights: tuple[int, ...],
) -> int:
    # The game ends before a cell above a threat on the opponent's own rows is reached.
    cut_off = above(grid, dangers & ~rows)
    usable = marks | ~others & ~cut_off
    likely = marks | usable & rows
    worth = 0
    for direction in range(3):
        free = own = lacks_none = lacks_one = lacks_two = lacks_three = grid.windows[direction]
        for n in range(grid.run):
            shift = n * grid.steps[direction]
            held = marks >> shift
            free &= usable >> shift
            own &= likely >> shift
            lacks_three = lacks_three & held | lacks_two
            lacks_two = lacks_two & held | lacks_one
            lacks_one = lacks_one & held | lacks_none
            lacks_none &= held
        worth += weights[0] * count(free) + weights[1] * count(free & lacks_three)
        worth += weights[2] * count(free & lacks_two)
        worth += weights[3] * count(own) + weights[4] * count(own & lacks_two)
    live = chances & ~cut_off
    worth += weights[5] * count(live & rows) + weights[6] * count(live & ~rows)
    worth += weights[7] * count(live & ~rows & dangers)
    worth += weights[8] * count(live & live << 1 & ~grid.floor)
    return worth + weights[9] * (live & rows & ~above(grid, dangers) != 0)
