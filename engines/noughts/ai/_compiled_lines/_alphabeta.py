"""Principal variation search, on a stack of its own so that it can pause for a look at the clock.

It skips unpromising moves, but a node that skipped one never scores below `-LIKELY`. So a score
beyond `LIKELY` is a proof, and a window beyond `LIKELY` makes the defender try every move.
"""

from math import log

from noughts.ai._compiled_lines._jit import compiled, entry_point
from noughts.ai._compiled_lines._moves import BLOCK, DEFENCES, NEAR, next_move
from noughts.ai._compiled_lines._node import enter
from noughts.ai._compiled_lines._patterns import MAKES_FOUR, MAKES_THREE
from noughts.ai._compiled_lines._position import put
from noughts.ai._compiled_lines._state import EMPTY, LIKELY, PLY, TO_THE_END, Array, Frame, State
from noughts.ai._compiled_lines._table import AT_LEAST, EXACTLY, UNKNOWN, remember

# A move is searched again for as long as it looks best: with less depth, in a null window, in full.
_REDUCED, _SCOUT, _FULL = range(3)


@entry_point
def advance(states: Array, frames: Array, table: Array, until: int) -> int:
    """Search on until `work` reaches `until`. Return the root's score, or `UNKNOWN` if paused."""
    state = states[0]
    while state.work < until:
        frame = frames[state.ply]
        state.work += 1
        score = enter(state, frame, table)
        if not state.ply and frame.best_move:
            state.choice = frame.best_move
        while True:
            if score == UNKNOWN:
                if _descend(state, frame, frames[state.ply + 1]):
                    break
                if frame.depth > 0 and frame.kind != BLOCK:
                    remember(state, frame, table)
                score = frame.best
            if not state.ply:
                return score
            child, frame = frame, frames[state.ply - 1]
            if _search_again(state, frame, child, -score):
                break
            state.ply -= 1
            put(state, frame.move, EMPTY)
            _record(state, frame, -score)
            score = UNKNOWN
    return UNKNOWN


@compiled
def _descend(state: State, frame: Frame, child: Frame) -> bool:
    """Play the next move that is worth a search, and set up its frame. False if there is none."""
    if frame.best >= frame.beta:
        frame.bound = AT_LEAST
        return False
    move = next_move(state, frame)
    if not move:
        return False
    if not state.choice:
        state.choice = move

    threat = state.threats[state.codes[move, frame.seat]]
    tried = frame.next - frame.first - 1
    cost, reduction = PLY, 0
    if frame.depth == TO_THE_END or frame.kind == BLOCK:
        cost = 0
    elif frame.kind == DEFENCES:
        if threat < MAKES_FOUR:
            cost = PLY // 2
        elif tried:
            reduction = PLY
    elif tried > 1 and frame.depth > PLY:
        reduction = int(2.0 * log(frame.depth / PLY) * log(tried))
        if threat >= MAKES_THREE:
            reduction //= 2

    frame.move, frame.full_depth = move, frame.depth - cost
    frame.stage = _FULL if not tried else _REDUCED if reduction else _SCOUT
    child.seat, child.first, child.depth = 1 - frame.seat, frame.end, frame.full_depth - reduction
    child.alpha, child.beta = -frame.alpha - 1 if tried else -frame.beta, -frame.alpha
    put(state, move, frame.seat)
    state.ply += 1
    return True


@compiled
def _search_again(state: State, frame: Frame, child: Frame, score: int) -> bool:
    """Set up the child's frame again, if a cheap search has found the move to be the best."""
    if score <= frame.alpha or frame.stage == _FULL:
        return False
    if frame.stage == _SCOUT:
        if score >= frame.beta:
            return False
        if state.ply == 1:
            state.choice = frame.move
    frame.stage += 1
    child.depth, child.beta = frame.full_depth, -frame.alpha
    child.alpha = -frame.beta if frame.stage == _FULL else -frame.alpha - 1
    return True


@compiled
def _record(state: State, frame: Frame, score: int) -> None:
    """Take account of the score of the move that was searched."""
    frame.survivors += score > -LIKELY
    frame.best = max(frame.best, score)
    if score > frame.alpha:
        frame.alpha, frame.best_move, frame.bound = score, frame.move, EXACTLY
        if not state.ply:
            state.choice = frame.move
        if score >= frame.beta and frame.kind == NEAR:
            frame.killer = frame.move
