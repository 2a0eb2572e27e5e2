"""What a mark on an empty cell would make: a pattern along each line, and a threat in all.

The names are gomoku's, whatever the run: a four lacks one mark, a three two, and a two three.
"""

from noughts.ai._compiled_lines._jit import compiled
from noughts.ai._compiled_lines._state import EMPTY, State

# An open pattern can become the next open one with one mark, and a wide one in more ways than the
# fewest. An open four can be completed on two cells. A bare mark has room but no company.
(
    DEAD,
    BARE,
    OPEN_BARE,
    DISTANT,
    ONE,
    OPEN_ONE,
    TWO,
    OPEN_TWO,
    WIDE_TWO,
    WIDEST_TWO,
    THREE,
    OPEN_THREE,
    WIDE_THREE,
    FOUR,
    OPEN_FOUR,
    FIVE,
) = range(16)

# Threats, from the four patterns of a cell together. `UNSTOPPABLE` is an open four or two fours.
(
    USELESS,
    ALONE,
    BUILDS,
    MAKES_THREE,
    TWO_THREES,
    MAKES_FOUR,
    FOUR_AND_MORE,
    FOUR_AND_THREE,
    UNSTOPPABLE,
    WINS,
) = range(10)


@compiled
def pattern(state: State, cell: int, step: int, seat: int) -> int:
    """What a mark of `seat` on `cell` would make along the line whose cells are `step` apart."""
    cells, run = state.cells, state.run
    first = last = cell
    while cell - first < (run - 1) * step and cells[first - step] in (seat, EMPTY):
        first -= step
    while last - cell < (run - 1) * step and cells[last + step] in (seat, EMPTY):
        last += step

    # A window of `run` cells slides along. Two windows whose first gaps are neighbours share all
    # their gaps but one, which is what makes a pattern open.
    fewest, openings = run, 0
    gaps = gaps_passed = previous = 0
    end = first
    while end <= last:
        gaps += end != cell and cells[end] == EMPTY
        start = end - (run - 1) * step
        end += step
        if start < first:
            continue
        if not (state.exact and (cells[start - step] == seat or cells[end] == seat)):
            if gaps < fewest:
                fewest, openings, previous = gaps, 0, gaps_passed
            elif gaps == fewest:
                openings += gaps_passed == previous + 1
                previous = gaps_passed
        if cells[start] == EMPTY:
            gaps -= 1
            gaps_passed += 1

    if fewest == run:
        return DEAD
    if fewest == 0:
        return FIVE
    if fewest == 1:
        return FOUR + (openings > 0)
    if fewest == 2:
        return THREE + min(openings, 2)
    if fewest == run - 1:
        return BARE + (openings > 1)
    if fewest == 3:
        return TWO + min(openings, 3)
    return ONE + (openings > 0) if fewest == 4 else DISTANT


def threat(best: int, second: int) -> int:
    """The threat of a cell whose two strongest patterns these are."""
    if best == FIVE:
        return WINS
    if best == OPEN_FOUR or second == FOUR:
        return UNSTOPPABLE
    if best == FOUR:
        if second >= OPEN_THREE:
            return FOUR_AND_THREE
        return FOUR_AND_MORE if second >= OPEN_TWO else MAKES_FOUR
    if best >= OPEN_THREE:
        return TWO_THREES if second >= OPEN_THREE else MAKES_THREE
    return BUILDS if best >= DISTANT else ALONE if best > DEAD else USELESS
