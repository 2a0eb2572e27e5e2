"""A board of up to 64 cells as bits: column after column from the left, each from the bottom up.

There are no spare bits between columns, so that 9 by 7 and 8 by 8 fit. Masks keep a line from
running over an edge. A window is `run` cells in a line, and is known by its lowest bit.
"""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import NamedTuple

from noughts.ai._compiled_falling._jit import count, helper
from noughts.ai._finding import Shape

_DIRECTIONS = ((1, 0), (1, 1), (1, -1), (0, 1))


class Grid(NamedTuple):
    """A shape's masks. The tuples have an item for each direction, and the vertical is last."""

    height: int
    run: int
    exact: bool
    cells: int
    floor: int
    upper: int
    """The top row, and every second row below it."""
    steps: tuple[int, ...]
    windows: tuple[int, ...]
    room_before: tuple[int, ...]
    """The windows that have a cell of the board just before them."""
    room_after: tuple[int, ...]
    salt: int
    """Keeps apart the positions of different shapes in one table."""


def fits(shape: Shape) -> bool:
    """Whether this package can search the shape."""
    return shape.width * shape.height <= 64 and min(shape.width, shape.height, shape.run) > 1


def signed(cells: int) -> int:
    """The same 64 bits as compiled code holds them."""
    return cells - (cells >> 63 << 64)


@cache
def grid_of(shape: Shape) -> Grid:
    """The masks of a shape that `fits`."""
    _, width, height, run, exact = shape
    board = {(x, y) for x in range(width) for y in range(height)}

    def mask(cells: Iterable[tuple[int, int]]) -> int:
        return signed(sum(1 << x * height + y for x, y in cells))

    def reaching(*distances: int) -> tuple[int, ...]:
        return tuple(
            mask(
                (x, y)
                for x, y in board
                if all((x + n * dx, y + n * dy) in board for n in distances)
            )
            for dx, dy in _DIRECTIONS
        )

    windows = reaching(run - 1)
    steps = (dx * height + dy for dx, dy in _DIRECTIONS)
    return Grid(
        height=height,
        run=run,
        exact=exact,
        cells=mask(board),
        floor=mask((x, y) for x, y in board if y == 0),
        upper=mask((x, y) for x, y in board if (height - y) % 2),
        # Where no window fits, a real step could make a shift of 64 or more, which is undefined.
        steps=tuple(step if fit else 0 for step, fit in zip(steps, windows, strict=True)),
        windows=windows,
        room_before=reaching(run - 1, -1),
        room_after=reaching(run),
        salt=Random(repr((width, height, run, exact))).getrandbits(63),
    )


@helper
def playable(grid: Grid, empty: int) -> int:
    """The lowest empty cell of each column."""
    return empty & (~empty << 1 | grid.floor)


@helper
def above(grid: Grid, cells: int) -> int:
    """Every cell that is higher in its column than one of `cells`."""
    found = 0
    while cells:
        cells = cells << 1 & ~grid.floor & grid.cells
        found |= cells
    return found


@helper
def threats(grid: Grid, marks: int, empty: int) -> int:
    """The empty cells that would complete a line of `marks`."""
    # Given a constant, the compiler unrolls the loops.
    if grid.run == 4 and not grid.exact:
        return empty & _completing(grid, marks, 4, False)
    return empty & _completing(grid, marks, grid.run, grid.exact)


@helper
def _completing(grid: Grid, marks: int, run: int, exact: bool) -> int:
    found = 0
    for direction in range(4):
        step = grid.steps[direction]
        full = nearly = grid.windows[direction]
        for n in range(run):
            held = marks >> n * step
            nearly = nearly & held | full
            full &= held
        if exact:
            nearly &= ~(marks << step & grid.room_before[direction])
            nearly &= ~(marks >> (run - 1) * step >> step & grid.room_after[direction])
        for n in range(run):
            found |= nearly << n * step
    return found


@helper
def has_line(grid: Grid, cells: int) -> bool:
    """Whether `cells` fill a window."""
    return _fills(grid, cells, 4) if grid.run == 4 else _fills(grid, cells, grid.run)


@helper
def _fills(grid: Grid, cells: int, run: int) -> bool:
    found = 0
    for direction in range(4):
        full = grid.windows[direction]
        for n in range(run):
            full &= cells >> n * grid.steps[direction]
        found |= full
    return found != 0


@helper
def safe_moves(grid: Grid, empty: int, dangers: int) -> int:
    """The moves after which the opponent, whose threats are `dangers`, cannot win at once."""
    moves = playable(grid, empty)
    if moves & dangers:
        moves &= dangers
        if count(moves) > 1:
            return 0
    return moves & ~((dangers & ~grid.floor) >> 1 & ~(-1 << 63))
