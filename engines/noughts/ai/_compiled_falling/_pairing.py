"""Proofs without search that the side to move cannot win.

The opponent can pair the empty cells of each column from the top, and answer every move with the
cell above it. That leaves the lowest cell of some columns over, and those are paired with each
other. If the cells that the mover can get this way hold no line, the mover cannot win.
"""

from noughts.ai._compiled_falling._grid import Grid, above, has_line, playable
from noughts.ai._compiled_falling._jit import count, first, helper


@helper
def best_result(grid: Grid, mine: int, theirs: int, dangers: int) -> int:
    """The most that the mover can hope for: -1, a loss, 0, a draw, or 1 if nothing is proved."""
    empty = grid.cells & ~(mine | theirs)
    lowest = playable(grid, empty)
    # Where a line can be too long, a threat may not last until its cell is reached.
    lasting = 0 if grid.exact else dangers & ~lowest
    never_reached = above(grid, lasting & grid.upper)
    reach = mine | (empty & ~grid.upper | lowest) & ~never_reached
    if count(empty) % 2 == 0:
        if has_line(grid, reach):
            return 1
        answers = empty & grid.upper & ~lowest
        return -1 if not grid.exact and has_line(grid, theirs | answers) else 0

    # One cell is left without a partner. If it can be the cell under a threat, the mover has to
    # take it in the end. That column is then paired from there down.
    candidates = lasting & ~grid.upper & ~never_reached
    while candidates:
        cell = first(candidates)
        candidates ^= 1 << cell
        column = empty & ~(-1 << grid.height) << cell - cell % grid.height
        under = column & ~(-1 << cell)
        if not has_line(grid, reach & ~column | under & (grid.upper | lowest)):
            return -1
    return 1
