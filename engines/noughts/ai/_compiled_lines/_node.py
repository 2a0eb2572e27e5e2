"""What is settled on arriving at a position, before any move is searched."""

from noughts.ai._compiled_lines._estimate import estimate
from noughts.ai._compiled_lines._fours import MOVE, NO_THREAT, win_by_fours
from noughts.ai._compiled_lines._jit import compiled
from noughts.ai._compiled_lines._moves import BLOCK, DEFENCES, NEAR, list_moves
from noughts.ai._compiled_lines._patterns import (
    FOUR_AND_MORE,
    UNSTOPPABLE,
    USELESS,
    WINS,
)
from noughts.ai._compiled_lines._position import gather
from noughts.ai._compiled_lines._state import LIKELY, MAX_PLY, PLY, WON, Array, Frame, State
from noughts.ai._compiled_lines._table import AT_MOST, EXACTLY, UNKNOWN, recall

# With this little depth left, a lead of so much for each part of a ply is taken to hold.
_SHALLOW = 5 * PLY
_LEAD = 40


@compiled
def enter(state: State, frame: Frame, table: Array) -> int:
    """The score of the position if it needs no search. Otherwise list moves and give `UNKNOWN`."""
    seat, other, ply, free = frame.seat, 1 - frame.seat, state.ply, frame.first
    counts = state.counts
    frame.next = frame.end = free
    frame.best, frame.bound, frame.best_move, frame.survivors = -WON, AT_MOST, 0, 0
    if counts[seat, WINS] and gather(state, seat, WINS, NO_THREAT, free) > free:
        frame.best_move = state.moves[free]
        return int(WON - ply - 1)
    no_room_for_a_line = counts[0, USELESS] == counts[1, USELESS] == state.width * state.height
    if ply and no_room_for_a_line:
        return 0
    fours = gather(state, other, WINS, NO_THREAT, free) - free if counts[other, WINS] else 0
    if fours > 1:
        frame.best_move = state.moves[free]
        return int(ply + 2 - WON)
    if frame.alpha >= WON - ply - 3:
        return int(WON - ply - 3)

    guess = frame.guess = estimate(state, seat)
    if ply == MAX_PLY:
        return guess
    if fours:
        frame.kind, frame.end = BLOCK, free + 1
        return UNKNOWN

    if not ply:
        frame.best_move = state.choice
    elif frame.depth > 0:
        known = recall(state, frame, table)
        if known != UNKNOWN:
            return known

    # Where marks fall, a cell that completes a four may be out of reach, so a four forces nothing.
    threats_force = not state.falling
    tries = 8 + 2 * min(max(frame.depth, 0), 10 * PLY)
    if threats_force and _has(state, seat, FOUR_AND_MORE):
        plies = win_by_fours(state, seat, WON - ply - frame.alpha - 1, tries, free)
        if plies:
            frame.best, frame.best_move = WON - ply - plies, state.fours[0, MOVE]
            if plies <= 5 or frame.best >= frame.beta or frame.depth <= 0:
                return int(frame.best)
            frame.alpha, frame.bound = frame.best, EXACTLY
            list_moves(state, frame, NEAR)
            return UNKNOWN

    least = FOUR_AND_MORE if frame.depth > 0 else UNSTOPPABLE
    if threats_force and _has(state, other, least):
        plies = win_by_fours(state, other, WON, tries, free)
        if plies:
            # Any move outside the zone loses, and no later than this.
            frame.best = ply + 1 + plies - WON
            list_moves(state, frame, DEFENCES)
            return UNKNOWN

    if frame.depth <= 0:
        return guess
    if ply and frame.depth <= _SHALLOW and -LIKELY < frame.beta <= guess - _LEAD * frame.depth:
        return guess
    list_moves(state, frame, NEAR)
    return UNKNOWN


@compiled
def _has(state: State, seat: int, least: int) -> bool:
    cells = 0
    for threat in range(least, WINS):
        cells += state.counts[seat, threat]
    return cells > 0
