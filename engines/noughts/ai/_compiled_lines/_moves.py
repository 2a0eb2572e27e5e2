"""Which moves a node tries, and in what order."""

from numba import uint64

from noughts.ai._compiled_lines._jit import compiled
from noughts.ai._compiled_lines._patterns import BUILDS, MAKES_FOUR
from noughts.ai._compiled_lines._position import gather, playable
from noughts.ai._compiled_lines._state import EMPTY, LIKELY, PLY, TO_THE_END, Frame, State

# The kinds of list: the block of a four, the zone of a run of fours, the cells in line with a mark,
# and whichever cells are left after those.
BLOCK, DEFENCES, NEAR, REST = range(4)

# A listed move is its priority and its cell in one number.
_CELL_BITS = 15
_FIRST = (1 << 16) - 1
_NEUTRAL = 1 << 12
_KILLER = 150


@compiled
def list_moves(state: State, frame: Frame, kind: int) -> None:
    """Add the moves of this kind, which is not `BLOCK`, to the frame's list."""
    seat, start = frame.seat, frame.end
    end = start
    if kind == NEAR:
        end = gather(state, seat, BUILDS, BUILDS, start)
    else:
        slots = (state.height + 1) * state.steps[1]
        state.work += slots >> 8
        for cell in range(slots):
            at = uint64(cell)
            if kind == DEFENCES:
                wanted = state.zone[at] == state.stamp
            else:
                threat = max(state.threats[state.codes[at, 0]], state.threats[state.codes[at, 1]])
                wanted = threat < BUILDS
            if wanted and state.cells[at] == EMPTY and playable(state, cell):
                state.moves[end] = cell
                end += 1

    for index in range(start, end):
        cell = state.moves[uint64(index)]
        at = uint64(cell)
        priority = _NEUTRAL
        if kind != REST:
            priority += state.weights[state.codes[at, uint64(seat)], 2]
            priority += state.weights[state.codes[at, uint64(1 - seat)], 3]
        if cell == frame.killer:
            priority += _KILLER
        if not state.ply:
            priority += _preference(state, cell)
        if cell == frame.best_move:
            priority = _FIRST
        state.moves[uint64(index)] = priority << _CELL_BITS | cell
    state.work += (end - start) >> 6
    frame.kind, frame.end = kind, end


@compiled
def _preference(state: State, cell: int) -> int:
    """What decides between moves that look alike at the root: the centre, and then chance."""
    y, x = divmod(cell - 1, state.steps[1])
    off_centre = abs(2 * x + 1 - state.width) + abs(2 * y - 1 - state.height)
    return int((state.hashes[cell, 0] * state.seed >> 40 & 3) - min(2 * off_centre, 2000))


@compiled
def next_move(state: State, frame: Frame) -> int:
    """The next move to search, or 0. If it skips any, the frame can no longer prove a loss."""
    thorough = frame.depth == TO_THE_END or max(frame.alpha, frame.best) < -LIKELY
    while True:
        if frame.next == frame.end and frame.kind == NEAR:
            if thorough or state.falling or frame.end == frame.first:
                list_moves(state, frame, REST)
            else:
                frame.best = max(frame.best, -LIKELY)
        if frame.next == frame.end:
            return 0
        if not thorough and _has_seen_enough(state, frame):
            frame.best = max(frame.best, -LIKELY)
            return 0
        move = _take_best(state, frame)

        # At the horizon a four mostly just puts off the defence, and there may be dozens of them.
        four = state.threats[state.codes[move, frame.seat]] >= MAKES_FOUR
        delays = four and frame.kind == DEFENCES and frame.next > frame.first + 1
        if not delays or frame.depth > (0 if frame.survivors else -2 * PLY):
            return move
        frame.best = max(frame.best, -LIKELY)


@compiled
def _has_seen_enough(state: State, frame: Frame) -> bool:
    if frame.kind < NEAR or state.falling:
        return False
    if frame.kind == REST:
        return bool(frame.survivors > 0)
    enough = 4 + frame.depth // 2 + frame.depth * frame.depth // 20
    if not state.ply:
        return bool(frame.survivors >= enough + 8)
    return bool(frame.survivors >= enough or frame.next - frame.first >= 3 * enough)


@compiled
def _take_best(state: State, frame: Frame) -> int:
    """The most promising move that is left. Few are ever taken, so the list is not sorted."""
    moves, best, top = state.moves, frame.next, 0
    for index in range(frame.next, frame.end):
        if moves[uint64(index)] > top:
            best, top = index, moves[uint64(index)]
    state.work += (frame.end - frame.next) >> 8
    moves[best] = moves[frame.next]
    frame.next += 1
    return top & ((1 << _CELL_BITS) - 1)
