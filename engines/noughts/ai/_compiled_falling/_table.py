"""The transposition table: what is known of positions already searched, in 64 bits each.

From the top, an entry has 37 bits of the position's hash, then its score (12 bits), the depth
searched (7), the best cell (6) and the kind of bound (2). The hash's low bits choose the slot.
"""

import numpy as np
from numpy.typing import NDArray

from noughts.ai._compiled_falling._jit import helper

Table = NDArray[np.int64]

AT_LEAST, AT_MOST = 1, 2


def new_table(bits: int) -> Table:
    """An empty table of `2 ** bits` entries."""
    # Writing to it now spares the first search the page faults.
    return np.full(1 << bits, 0, np.int64)


@helper
def hashed(salt: int, mine: int, theirs: int) -> int:
    """For compiled code only, where products wrap around."""
    key = (mine ^ salt) * 0x2545F4914F6CDD1D
    key = (key ^ key >> 32 & 0xFFFFFFFF ^ theirs) * 0x5851F42D4C957F2D
    key = (key ^ key >> 29 & 0x7FFFFFFFF) * 0x2545F4914F6CDD1D
    return key ^ key >> 32 & 0xFFFFFFFF


@helper
def store(table: Table, key: int, score: int, depth: int, cell: int, bound: int) -> None:
    """Replace whatever is in the position's slot."""
    table[key & len(table) - 1] = (
        key >> 27 << 27 | score + 2048 << 15 | depth << 8 | cell << 2 | bound
    )


@helper
def look_up(table: Table, key: int) -> tuple[int, int, int, int]:
    """The score, depth, cell and bound that were stored. The bound is 0 if nothing was."""
    entry = table[key & len(table) - 1]
    bound = 0 if (entry ^ key) >> 27 else entry & 3
    return (entry >> 15 & 4095) - 2048, entry >> 8 & 127, entry >> 2 & 63, bound
