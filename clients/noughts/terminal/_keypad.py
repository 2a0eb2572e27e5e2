"""Which cell each of the keys 1 to 9 stands for. They lie as on a numpad: 7 is top left."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.geometry import Size

from noughts.rules import Cell, Region
from noughts.terminal._drawing import cells_of

_DIGITS = "789456123"


class Keypad(NamedTuple):
    """With `plays` a digit plays its cell. Without, it only takes the cursor there."""

    cells: dict[str, Cell]
    plays: bool


def keypad(
    board: Size, regions: Sequence[Region], legal: Collection[Cell], falls: bool, at: Cell | None
) -> Keypad:
    """`at` is a cell in the region that an earlier digit has picked."""
    if falls:
        topmost_last = sorted(legal, reverse=True)
        return Keypad({str(x + 1): (x, y) for x, y in topmost_last if x < 9}, True)
    if board == (3, 3):
        return Keypad(_ninths(0, 0, 3, 3), True)
    for region in regions:
        inside = set(cells_of(region))
        if region[2:4] == (3, 3) and inside.issuperset([at] if at else legal):
            return Keypad(_ninths(*region[:4]), True)
    return Keypad(_ninths(0, 0, *board), False)


def _ninths(x: int, y: int, width: int, height: int) -> dict[str, Cell]:
    """The middle of each ninth of a rectangle."""
    return {
        digit: (x + (index % 3 * 2 + 1) * width // 6, y + (index // 3 * 2 + 1) * height // 6)
        for index, digit in enumerate(_DIGITS)
    }
