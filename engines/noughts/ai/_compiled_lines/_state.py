"""The memory of a search, as numpy records: compiled code passes a record as a single pointer."""

from typing import Any, TypeAlias

import numpy as np

State: TypeAlias = Any
"""A record of the type `STATE`."""
Frame: TypeAlias = Any
"""A record of the type `FRAME`."""
Array: TypeAlias = Any

# A cell holds one of these, or the seat whose mark it is. Cell 0 is a wall, so 0 means "no move".
EMPTY, BLOCKED, WALL = 2, 3, 4

MAX_CELLS = 10_000
MAX_PLY = 100
MAX_FOURS = 24
TABLED_REACH = 6
"""Patterns that depend on more cells than this to either side are worked out each time."""

# A win in n plies from the root scores `WON - n`. Only a proof scores more than `LIKELY`, which is
# the score of a win against all the defences that were tried.
WON = 30_000
LIKELY = 20_000

PLY = 4
"""Depth is counted in parts of a ply, so that forcing moves can cost less than others."""
TO_THE_END = 10_000
"""The depth of a search that guesses nothing. It does not count down."""

# Each row is followed by a wall, and a row of walls lies above and below. One long row needs most.
_SLOTS = 3 * (MAX_CELLS + 1) + 1

STATE = np.dtype(
    [
        ("run", "i8"),
        ("exact", "i8"),
        ("falling", "i8"),
        ("width", "i8"),
        ("height", "i8"),
        ("steps", "i8", 4),  # From a cell to the next, in each direction.
        ("reach", "i8"),  # How far away a mark can change a pattern.
        ("words", "i8"),  # The length in use of each set of `members`.
        ("cost", "i8"),  # The work of changing one cell.
        ("tempo", "i8"),  # The worth of being the seat to move.
        # The position.
        ("hash", "i8"),
        ("empties", "i8"),
        ("worth", "i8", (2, 2)),  # By seat: if it is to move, and if it is waiting.
        ("counts", "i8", (2, 16)),  # By seat and threat: how many cells.
        ("members", "i8", (_SLOTS // 64 + 1, 2, 16)),  # The same cells, as sets of bits.
        ("cells", "u1", _SLOTS),
        ("codes", "u2", (_SLOTS, 2)),  # By seat: the four patterns, in four bits each.
        ("surroundings", "u4", (_SLOTS, 4, 2)),  # By direction and seat: a digit for each cell.
        # Tables.
        ("digits", "i8", (2, TABLED_REACH + 1)),  # Place values, by side and distance.
        ("patterns", "u1", 3 ** (2 * TABLED_REACH)),  # By surroundings: the pattern + 1, or 0.
        ("threats", "u1", 1 << 16),  # By code.
        ("weights", "i2", (1 << 16, 4)),  # By code: to move, waiting, to take, to deny.
        ("hashes", "i8", (_SLOTS, 2)),
        # The search.
        ("turn", "i8"),  # At the root.
        ("seed", "i8"),
        ("generation", "i8"),
        ("ply", "i8"),
        ("work", "i8"),  # Roughly in the time that changing a cell takes in gomoku.
        ("choice", "i8"),  # The best move so far at the root.
        ("stamp", "i8"),
        ("zone", "i8", _SLOTS),  # A cell is in the zone if it holds the `stamp`.
        ("fours", "i8", (MAX_FOURS + 1, 4)),
        ("moves", "i4", (MAX_PLY + MAX_FOURS + 4) * MAX_CELLS),
    ],
    align=True,
)

FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            "seat",
            "depth",
            "alpha",
            "beta",
            "bound",  # What `best` says of the true score.
            "best",
            "best_move",
            "kind",  # Which moves are listed.
            "first",  # The list is `moves[first:end]`, and those before `next` have been taken.
            "next",
            "end",
            "move",  # The move being searched.
            "stage",
            "full_depth",  # The depth that is left after `move`, if it is not reduced.
            "survivors",  # How many of the moves tried do not lose.
            "guess",  # The estimate, before any search.
            "killer",  # The last move that refuted another at this ply.
        )
    ]
)
