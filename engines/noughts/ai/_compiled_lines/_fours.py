"""Wins by a run of fours, in which every reply is forced, and the moves that might stop one."""

from noughts.ai._compiled_lines._jit import compiled
from noughts.ai._compiled_lines._patterns import (
    FOUR,
    FOUR_AND_MORE,
    FOUR_AND_THREE,
    MAKES_FOUR,
    UNSTOPPABLE,
    WINS,
)
from noughts.ai._compiled_lines._position import gather, put
from noughts.ai._compiled_lines._state import EMPTY, MAX_FOURS, State

# The columns of `state.fours`, which has a row for each four of the run being tried.
MOVE, _REPLY, _NEXT, _END = range(4)
NO_THREAT = WINS + 1


@compiled
def win_by_fours(state: State, seat: int, plies: int, tries: int, free: int) -> int:
    """The length of a win of at most `plies` for `seat`, if it moved now, or 0 if none was found.

    Neither seat may have a win at once. At most `tries` fours are played, and `moves[free:]` is
    used for their lists. After a win, `fours[0, MOVE]` is its first move, and the zone holds every
    cell on which one more mark of the other seat could spoil it.
    """
    fours, other = state.fours, 1 - seat
    level = last = length = 0
    while True:
        # List the fours that may come next. If the last reply made a four, only its block may.
        start = end = fours[level - 1, _END] if level else free
        if state.counts[other, WINS] == 1:
            end = gather(state, other, WINS, NO_THREAT, start)
        elif not state.counts[other, WINS]:
            least = UNSTOPPABLE if state.counts[seat, UNSTOPPABLE] else FOUR_AND_MORE
            end = gather(state, seat, least, NO_THREAT, start)
        kept = start
        for index in range(start, end):
            cell = state.moves[index]
            threat = state.threats[state.codes[cell, seat]]
            if threat == UNSTOPPABLE:
                fours[level, MOVE], length = cell, 2 * level + 3
                break
            if threat == FOUR_AND_THREE:
                state.moves[kept], state.moves[start] = state.moves[start], cell
                kept += 1
            elif threat >= MAKES_FOUR and (
                not level or state.counts[other, WINS] or _in_line(state, cell, last)
            ):
                state.moves[kept] = cell
                kept += 1
        if length:
            break
        too_long = level == MAX_FOURS or 2 * level + 5 > plies
        fours[level, _NEXT], fours[level, _END] = start, start if too_long else kept

        while fours[level, _NEXT] == fours[level, _END] or not tries:
            if not level:
                return 0
            level -= 1
            put(state, fours[level, _REPLY], EMPTY)
            put(state, fours[level, MOVE], EMPTY)
        last = fours[level, MOVE] = state.moves[fours[level, _NEXT]]
        fours[level, _NEXT] += 1
        put(state, last, seat)
        gather(state, seat, WINS, NO_THREAT, fours[level, _END])
        fours[level, _REPLY] = state.moves[fours[level, _END]]
        put(state, fours[level, _REPLY], other)
        level += 1
        tries -= 1

    # A mark spoils the run only by taking one of its cells, or by making a four along the way.
    state.stamp += 1
    _mark_completions(state, fours[level, MOVE], seat)
    while True:
        state.zone[fours[level, MOVE]] = state.stamp
        for index in range(free, gather(state, other, MAKES_FOUR, NO_THREAT, free)):
            state.zone[state.moves[index]] = state.stamp
        if not level:
            return length
        level -= 1
        state.zone[fours[level, _REPLY]] = state.stamp
        put(state, fours[level, _REPLY], EMPTY)
        put(state, fours[level, MOVE], EMPTY)


@compiled
def _in_line(state: State, cell: int, other: int) -> bool:
    """Whether a four on `cell` may build on `other`. Unrelated ones only multiply the orders."""
    gap = abs(cell - other)
    for step in state.steps:  # noqa: SIM110, as numba has no generator expressions
        if gap < step * state.run and gap % step == 0:
            return True
    return False


@compiled
def _mark_completions(state: State, cell: int, seat: int) -> None:
    """Add to the zone the cells that would complete the fours that `cell` makes."""
    for direction in range(4):
        if state.codes[cell, seat] >> 4 * direction & 15 >= FOUR:
            for side in range(2):
                step = state.steps[direction] * (2 * side - 1)
                gap = cell + step
                while state.cells[gap] == seat:
                    gap += step
                if state.codes[gap, seat] >> 4 * direction & 15 >= FOUR:
                    state.zone[gap] = state.stamp
