"""Who is ahead in a position that is searched no further."""

from noughts.ai._compiled_lines._jit import compiled
from noughts.ai._compiled_lines._patterns import WINS
from noughts.ai._compiled_lines._state import LIKELY, State

# The worth of a column's lowest winning cell, where marks fall: if it is the opponent's to take
# once all other cells are full, if it is its owner's, and if there is another on top of it.
_THEIRS, _OURS, _STACKED = 150, 440, 500


@compiled
def estimate(state: State, seat: int) -> int:
    """The score to be expected for `seat`, which is to move."""
    worth: int = state.tempo + state.worth[seat, 0] - state.worth[1 - seat, 1]
    if state.falling and (state.counts[0, WINS] or state.counts[1, WINS]):
        worth += _waiting_wins(state, seat)
    return max(-LIKELY // 2, min(worth, LIKELY // 2))


@compiled
def _waiting_wins(state: State, seat: int) -> int:
    """The balance of the winning cells that are still out of reach.

    Nobody wants to play under one, so such games are decided by who runs out of other moves.
    """
    stride, balance = state.steps[1], 0
    state.work += state.empties >> 7
    for x in range(state.width):
        for owner in range(2):
            moves_last = (state.empties + (owner != seat)) & 1
            worth = 0
            for y in range(state.height):
                cell = (y + 1) * stride + x + 1
                if state.threats[state.codes[cell, owner]] == WINS:
                    stacked = state.threats[state.codes[cell - stride, owner]] == WINS
                    worth = _STACKED if stacked else _OURS if (moves_last + y) & 1 else _THEIRS
                elif state.threats[state.codes[cell, 1 - owner]] == WINS:
                    worth //= 2  # The opponent's cell is lower, so it comes up first.
            balance += worth if owner == seat else -worth
    return balance
