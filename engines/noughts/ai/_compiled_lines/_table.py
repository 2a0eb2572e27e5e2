"""The transposition table: what this search has already learnt of a position.

An entry of an earlier search is ignored, so the table is never cleared and a result never depends
on what was searched before.
"""

import numpy as np

from noughts.ai._compiled_lines._jit import compiled
from noughts.ai._compiled_lines._state import LIKELY, Array, Frame, State

AT_LEAST, AT_MOST = 1, 2
EXACTLY = AT_LEAST | AT_MOST
UNKNOWN = 1 << 20

SIZE = 1 << 19
ENTRY = np.dtype([("key", "i8"), ("score", "i2"), ("move", "i2"), ("depth", "i2"), ("bound", "i2")])
_ODD = 0x2545F4914F6CDD1D


@compiled
def recall(state: State, frame: Frame, table: Array) -> int:
    """The score, if the table settles it, or `UNKNOWN`. Sets the `best_move` to try first."""
    entry = table[state.hash & (SIZE - 1)]
    if entry.key != state.hash ^ state.generation * _ODD:
        return UNKNOWN
    frame.best_move = entry.move
    score: int = entry.score
    if abs(score) > LIKELY:
        score -= state.ply if score > 0 else -state.ply
    # A likely win or loss may yet be proved, so it is no answer to a search for the proof.
    proving = frame.alpha >= LIKELY or frame.beta <= -LIKELY
    deep = entry.depth >= frame.depth and not (proving and abs(score) == LIKELY)
    if entry.bound & AT_LEAST and score >= frame.beta and (deep or score > LIKELY):
        return score
    if entry.bound & AT_MOST and score <= frame.alpha and (deep or score < -LIKELY):
        return score
    return UNKNOWN


@compiled
def remember(state: State, frame: Frame, table: Array) -> None:
    """Store the result of a finished node. A win is stored by its distance from here."""
    entry = table[state.hash & (SIZE - 1)]
    score = frame.best
    if abs(score) > LIKELY:
        score += state.ply if score > 0 else -state.ply
    entry.key = state.hash ^ state.generation * _ODD
    entry.score, entry.move = score, frame.best_move
    entry.depth, entry.bound = frame.depth, frame.bound
