"""The compiled part, all in one file because numba's cache watches only a function's own.

The search keeps its own stack, with a row for each move made. So it can stop after a number of
positions, let Python look at the clock, and go on. A move is 9 times its small board plus its cell.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit

WON = 30_000
"""A win scores this, less the marks on the board when it comes."""
SURE = WON - 100
UNIT = 1_000
"""An estimate is this times the inverse tanh of the result to be expected."""
IN_PLAY = 2
"""The column of `SmallBoards.cells` after those of the seats."""

# The columns of a row of the stack. First the position, where 0 to 8 are the small boards' codes.
TAKEN = 9  # and 10: the small boards that each seat has won
HOPES = 11  # and 12: those that each seat has won or still could
OPEN, ALLOWED, SEAT, MARKS, OPEN_CELLS, KEY = range(13, 19)
# Then the search of it. Each of MOVES has its priority above its lowest 7 bits.
DEPTH, ALPHA, BETA, FIRST_ALPHA, TOP, BEST, TRIED, COUNT, STAGE, MOVES = range(19, 29)
COLUMNS = MOVES + 81
# Row 0 holds the row to go on from, the positions left before a pause, and the final score. Row 1
# holds how often each move has refuted another, for X and in row 2 for O. The board is in row 3.
ROW, QUOTA, RESULT = range(3)
REFUTED, ROOT = 1, 3
ROWS = ROOT + 83

# Fitted to the results of the search's games against itself.
_OWN, _THEIRS, _FREE_MOVE = 2.5, 2.2, 0.3

_REDUCED, _NARROW, _FULL = range(3)
_AT_LEAST, _AT_MOST = 1, 2
_UNKNOWN = 2 * WON
_POWERS = (1, 3, 9, 27, 81, 243, 729, 2187, 6561)

Array = Any
# Nothing here allocates, so references to arrays need not be counted.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_F = TypeVar("_F")
_compile: Callable[[_F], _F] = njit(cache=True, **_OPTIONS)


@_compile
def play(stack: Array, row: int, move: int, cells: Array, chances: Array) -> None:
    """Put the position after `move` in the next row."""
    to, seat, small, cell = row + 1, stack[row, SEAT], move // 9, move % 9
    for column in range(KEY):
        stack[to, column] = stack[row, column]
    old = stack[row, small]
    code = stack[to, small] = old + (seat + 1) * _POWERS[cell]
    stack[to, OPEN_CELLS] -= 1
    if not cells[code, IN_PLAY]:
        stack[to, OPEN] ^= 1 << small
        for other in range(9):
            stack[to, OPEN_CELLS] -= other != cell and cells[old, IN_PLAY] >> other & 1
    if chances[seat, code] == 1:
        stack[to, TAKEN + seat] |= 1 << small
    if chances[1 - seat, code] == 0:
        stack[to, HOPES + 1 - seat] &= ~(1 << small)
    stack[to, ALLOWED] = stack[to, OPEN] & 1 << cell or stack[to, OPEN]
    stack[to, SEAT] = 1 - seat
    stack[to, MARKS] += 1


@_compile
def _prospects(stack: Array, row: int, seat: int, chances: Array) -> float:
    """The seat's chances of the small boards, multiplied along each line of the large one."""
    code, chance = stack[row], chances[seat]
    a, b, c = chance[code[0]], chance[code[1]], chance[code[2]]
    d, e, f = chance[code[3]], chance[code[4]], chance[code[5]]
    g, h, i = chance[code[6]], chance[code[7]], chance[code[8]]
    return float(a * (b * c + d * g) + i * (g * h + c * f) + e * (a * i + b * h + c * g + d * f))


@_compile
def _enter(stack: Array, row: int, cells: Array, chances: Array, lines: Array, table: Array) -> int:
    """The row's score if that needs no search. Otherwise list its moves and return `_UNKNOWN`."""
    seat, allowed = stack[row, SEAT], stack[row, ALLOWED]
    deciding = lines[stack[row, TAKEN + seat]] & allowed
    for small in range(9 if deciding else 0):
        if deciding >> small & 1 and cells[stack[row, small], seat]:
            return int(WON - stack[row, MARKS] - 1)
    if not allowed or (lines[stack[row, HOPES]] != 511 and lines[stack[row, HOPES + 1]] != 511):
        return 0
    depth = stack[row, DEPTH] = min(stack[row, DEPTH], stack[row, OPEN_CELLS])
    if depth <= 0:
        mine = _prospects(stack, row, seat, chances)
        theirs = _prospects(stack, row, 1 - seat, chances)
        free = allowed & (allowed - 1) != 0
        return int(UNIT * (_OWN * mine - _THEIRS * theirs + _FREE_MOVE * free))
    key = allowed * 2 + seat + 1
    for small in range(9):
        key = (key ^ key >> 29 ^ stack[row, small] << 11) * 0x2545F4914F6CDD1D
    stack[row, KEY] = key
    slot, first = key >> 40 & len(table) - 1, -1
    if table[slot, 0] == key:
        entry = table[slot, 1]
        score, searched, bound, first = entry >> 16, entry >> 9 & 127, entry >> 7 & 3, entry & 127
        high = bound & _AT_LEAST and score >= stack[row, BETA]
        low = bound & _AT_MOST and score <= stack[row, ALPHA]
        proved = (high and score >= SURE) or (low and score <= -SURE)
        if proved or (searched >= depth and (high or low or bound == _AT_LEAST | _AT_MOST)):
            return int(score)
    count = 0
    for small in range(9):
        code = stack[row, small]
        for cell in range(9 if allowed >> small & 1 else 0):
            if cells[code, IN_PLAY] >> cell & 1:
                move = small * 9 + cell
                rank = 2 + 2 * (cells[code, seat] >> cell & 1) + 4 * (move == first)
                rank -= not stack[row, OPEN] >> cell & 1 or cells[stack[row, cell], 1 - seat] != 0
                stack[row, MOVES + count] = rank << 50 | stack[REFUTED + seat, move] << 7 | move
                count += 1
    stack[row, COUNT], stack[row, TRIED], stack[row, TOP] = count, 0, -WON
    stack[row, FIRST_ALPHA] = stack[row, ALPHA]
    return _UNKNOWN


@_compile
def _leave(stack: Array, row: int, table: Array) -> None:
    """Remember what the search of the row has shown."""
    top, depth, best = stack[row, TOP], stack[row, DEPTH], stack[row, BEST]
    bound = _AT_LEAST * (top > stack[row, FIRST_ALPHA]) + _AT_MOST * (top < stack[row, BETA])
    slot = stack[row, KEY] >> 40 & len(table) - 1
    table[slot, 0], table[slot, 1] = stack[row, KEY], top << 16 | depth << 9 | bound << 7 | best
    if top >= stack[row, BETA]:
        stack[REFUTED + stack[row, SEAT], best] += depth * depth


@_compile
def _pick(stack: Array, row: int) -> None:
    """Bring forward the likeliest move that has not been tried, and say how to search it."""
    tried, depth = stack[row, TRIED], stack[row, DEPTH]
    here = MOVES + tried
    for other in range(here + 1, MOVES + stack[row, COUNT]):
        if stack[row, other] > stack[row, here]:
            stack[row, here], stack[row, other] = stack[row, other], stack[row, here]
    # Late moves get less depth, unless the search is to reach the end and so prove a draw.
    late = tried >= 2 and stack[row, here] >> 50 <= 2 and 3 <= depth < stack[row, OPEN_CELLS]
    stack[row, STAGE] = _REDUCED if late else _NARROW if tried else _FULL


@_compile
def advance(stack: Array, cells: Array, chances: Array, lines: Array, table: Array) -> bool:
    """Search until the row after the root has its score (True), or the quota is used (False)."""
    row = stack[0, ROW]
    while stack[0, QUOTA] > 0:
        stack[0, QUOTA] -= 1
        score = _enter(stack, row, cells, chances, lines, table)
        again = False
        while score != _UNKNOWN:
            row -= 1
            if row == ROOT:
                stack[0, RESULT] = -score
                return True
            gain, score = -score, _UNKNOWN
            alpha, beta, stage = stack[row, ALPHA], stack[row, BETA], stack[row, STAGE]
            again = gain > alpha and (stage == _REDUCED or (stage == _NARROW and gain < beta))
            if again:
                stack[row, STAGE] += 1
                break
            if gain > stack[row, TOP]:
                stack[row, TOP], stack[row, ALPHA] = gain, max(alpha, gain)
                stack[row, BEST] = stack[row, MOVES + stack[row, TRIED]] & 127
            stack[row, TRIED] += 1
            if gain >= beta or stack[row, TRIED] == stack[row, COUNT]:
                _leave(stack, row, table)
                score = stack[row, TOP]
        if not again:
            _pick(stack, row)
        play(stack, row, stack[row, MOVES + stack[row, TRIED]] & 127, cells, chances)
        alpha, stage = stack[row, ALPHA], stack[row, STAGE]
        stack[row + 1, DEPTH] = stack[row, DEPTH] - (1 if stage != _REDUCED else 3)
        stack[row + 1, ALPHA] = -stack[row, BETA] if stage == _FULL else -alpha - 1
        stack[row + 1, BETA] = -alpha
        row += 1
    stack[0, ROW] = row
    return False
