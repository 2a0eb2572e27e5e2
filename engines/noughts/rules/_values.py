"""The plain values that boards and variants exchange."""

from typing import Final, NamedTuple

EMPTY: Final = "."

Cell = tuple[int, int]
Line = tuple[Cell, ...]


class Move(NamedTuple):
    """A mark on a cell. (0, 0) is top left."""

    x: int
    y: int
    mark: str


class Outcome(NamedTuple):
    """How a game ended.

    `winner` is a seat (0 moves first), never a mark, or `None` for a draw.
    `lines` holds each completed line as its cells.
    """

    winner: int | None
    lines: tuple[Line, ...] = ()


class Region(NamedTuple):
    """A rectangle of cells for clients to outline, and to stamp with `mark` if it has one."""

    x: int
    y: int
    width: int
    height: int
    mark: str | None = None
