"""The marks that go or slide between two scenes."""

from collections.abc import Mapping
from typing import NamedTuple

from noughts.rules import EMPTY, Cell
from noughts.terminal._scene import Scene

FRAMES = 6
FRAME_TIME = 0.05
_MOST_MOVES = 4
"""A turn and its reply may arrive together. Anything longer is a jump, and is shown at once."""


class Motion(NamedTuple):
    gone: Mapping[Cell, str]
    """The marks that went, or that others have replaced."""
    slid: tuple[Cell, Cell] | None
    frame: int = 1

    @property
    def done(self) -> float:
        """How far it has come, above 0 and below 1."""
        return self.frame / (FRAMES + 1)

    def advanced(self) -> "Motion | None":
        return self._replace(frame=self.frame + 1) if self.frame < FRAMES else None


def motion_between(before: Scene, after: Scene) -> Motion | None:
    """It compares the rows, because a game in a list comes without the effect of its last move."""
    old, new = before.moment, after.moment
    if not old or not new or old.game != new.game or before.size != after.size:
        return None
    if not 0 < new.moves - old.moves <= _MOST_MOVES:
        return None
    slid = after.slid if all(after.size.contains(*cell) for cell in after.slid or ()) else None
    still_shown = {*(slid or ()), after.lifted and after.lifted[:2]}
    gone = {
        (x, y): mark
        for y, row in enumerate(before.rows)
        for x, mark in enumerate(row)
        if mark not in (EMPTY, after.rows[y][x]) and (x, y) not in still_shown
    }
    return Motion(gone, slid) if gone or slid else None
