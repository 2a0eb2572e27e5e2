"""The marks on the board, and the patterns, threats and worth that follow from them."""

from numba import uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from noughts.ai._compiled_lines._jit import compiled, entry_point
from noughts.ai._compiled_lines._patterns import WINS, pattern
from noughts.ai._compiled_lines._state import EMPTY, TABLED_REACH, WALL, Array, State


@compiled
def _recode(state: State, cell: int, seat: int, code: int) -> None:
    # Unsigned indexes spare numba's test for one that counts from the end.
    at, side, new = uint64(cell), uint64(seat), uint64(code)
    old = state.codes[at, side]
    state.codes[at, side] = new
    state.worth[side, 0] += state.weights[new, 0] - state.weights[old, 0]
    state.worth[side, 1] += state.weights[new, 1] - state.weights[old, 1]
    was, now = state.threats[old], state.threats[new]
    word, bit = uint64(cell >> 6), 1 << (cell & 63)
    state.counts[side, was] -= 1
    state.counts[side, now] += 1
    state.members[word, side, was] &= ~bit
    state.members[word, side, now] |= bit


@compiled
def _learn(state: State, cell: int, direction: int, seat: int) -> int:
    found = pattern(state, cell, state.steps[direction], seat) + 1
    if state.reach <= TABLED_REACH:
        state.patterns[state.surroundings[cell, direction, seat]] = found
    return found


@compiled
def put(state: State, cell: int, content: int) -> None:
    """Change what `cell` holds, and the patterns of all the empty cells in line with it."""
    old = state.cells[cell]
    state.cells[cell] = content
    state.empties += (content == EMPTY) - (old == EMPTY)
    state.work += state.cost
    # To each seat a cell is a digit: 2 if it is its own, 1 if it is empty, and 0 otherwise.
    emptied = (content == EMPTY) - (old == EMPTY)
    change_0 = emptied + 2 * ((content == 0) - (old == 0))
    change_1 = emptied + 2 * ((content == 1) - (old == 1))
    for seat in range(2):
        if (content == seat) != (old == seat):
            state.hash ^= state.hashes[cell, seat]
        code = 0
        if content == EMPTY:
            for direction in range(4):
                known = state.patterns[state.surroundings[cell, direction, seat]]
                code |= ((known or _learn(state, cell, direction, seat)) - 1) << 4 * direction
        _recode(state, cell, seat, code)

    for direction in range(4):
        shift = 4 * direction
        for side in range(2):
            other, step = cell, state.steps[direction] * (2 * side - 1)
            for distance in range(state.reach):
                other += step
                at = uint64(other)
                if state.cells[at] == WALL:
                    break
                place = state.digits[side, uint64(min(distance, TABLED_REACH))]
                state.surroundings[at, direction, 0] += change_0 * place
                state.surroundings[at, direction, 1] += change_1 * place
                if state.cells[at] != EMPTY:
                    continue
                for seat in range(2):
                    known = state.patterns[state.surroundings[at, direction, seat]]
                    found = (known or _learn(state, other, direction, seat)) - 1
                    code = state.codes[at, seat]
                    if code >> shift & 15 != found:
                        _recode(state, other, seat, code & ~(15 << shift) | found << shift)


@compiled
def playable(state: State, cell: int) -> bool:
    """Whether the empty `cell` may be taken now."""
    while state.falling and state.cells[cell] != WALL:
        cell += state.steps[1]
        if state.cells[cell] == EMPTY:
            return False
    return True


@compiled
def gather(state: State, seat: int, least: int, least_other: int, end: int) -> int:
    """Append to `moves[:end]` the playable cells with a threat of at least `least` for `seat`, or
    of at least `least_other` for the other seat. Return the new end."""
    state.work += state.words >> 5
    for word in range(state.words):
        bits = 0
        for threat in range(least, WINS + 1):
            bits |= state.members[uint64(word), uint64(seat), uint64(threat)]
        for threat in range(least_other, WINS + 1):
            bits |= state.members[uint64(word), uint64(1 - seat), uint64(threat)]
        while bits:
            cell = 64 * word + trailing_zeros(bits)  # type: ignore[call-arg]
            bits &= bits - 1
            if playable(state, cell):
                state.moves[uint64(end)] = cell
                end += 1
    return end


@entry_point
def load(states: Array, contents: Array) -> None:
    """Set up a position, row by row, by changing the cells in which it differs from the last."""
    state = states[0]
    for y in range(state.height):
        for x in range(state.width):
            cell, content = (y + 1) * state.steps[1] + x + 1, int(contents[y * state.width + x])
            if state.cells[cell] != content:
                put(state, cell, content)
