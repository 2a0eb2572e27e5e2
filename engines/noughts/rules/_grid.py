"""Lines and empty cells on a grid, found with tables that are made once for each size."""

from functools import cache, lru_cache

from noughts.rules._values import EMPTY, Cell, Line, Move

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))

_Rays = tuple[tuple[Cell, ...], tuple[Cell, ...]]


def filled(rows: tuple[str, ...], x: int, y: int, mark: str) -> tuple[str, ...]:
    """The rows with `mark` at (x, y)."""
    after, row = [*rows], rows[y]
    after[y] = row[:x] + mark + row[x + 1 :]
    return tuple(after)


@cache
def all_moves(width: int, height: int, mark: str) -> tuple[Move, ...]:
    """One for each cell, in reading order."""
    return tuple(Move(x, y, mark) for y in range(height) for x in range(width))


@lru_cache(maxsize=20_000)
def moves_in_row(row: str, y: int, mark: str) -> tuple[Move, ...]:
    """One for each empty cell."""
    moves = all_moves(len(row), y + 1, mark)[y * len(row) :]
    return tuple([move for move, cell in zip(moves, row, strict=True) if cell == EMPTY])


def lines_through(rows: tuple[str, ...], x: int, y: int, run: int) -> tuple[Line, ...]:
    """The lines of `run` or more equal marks that pass through (x, y)."""
    row = rows[y]
    mark, cells = row[x], "".join(rows)
    wanted = mark * run
    for span in _spans(len(row), len(rows), x, y, run):
        if wanted in cells[span]:
            return () if mark == EMPTY else _trace(rows, x, y, run)
    return ()


@cache
def _spans(width: int, height: int, x: int, y: int, run: int) -> tuple[slice, ...]:
    """For each direction, the slice of the joined rows that a line through (x, y) lies in."""
    spans = []
    for behind, ahead in _rays(width, height, x, y, run):
        near = (*behind[: run - 1], (x, y), *ahead[: run - 1])
        places = sorted(cy * width + cx for cx, cy in near)
        spans.append(slice(places[0], places[-1] + 1, places[1] - places[0] if places[1:] else 1))
    return tuple(spans)


@cache
def _rays(width: int, height: int, x: int, y: int, run: int) -> tuple[_Rays, ...]:
    """For each direction with room for a line, the cells behind (x, y) and those ahead of it."""

    def ray(dx: int, dy: int) -> tuple[Cell, ...]:
        cells = ((x + dx * n, y + dy * n) for n in range(1, max(width, height)))
        return tuple((cx, cy) for cx, cy in cells if 0 <= cx < width and 0 <= cy < height)

    pairs = ((ray(-dx, -dy), ray(dx, dy)) for dx, dy in _DIRECTIONS)
    return tuple(pair for pair in pairs if len(pair[0]) + 1 + len(pair[1]) >= run)


def _trace(rows: tuple[str, ...], x: int, y: int, run: int) -> tuple[Line, ...]:
    mark = rows[y][x]
    lines: tuple[Line, ...] = ()
    for behind, ahead in _rays(len(rows[0]), len(rows), x, y, run):
        back = forth = 0
        for cx, cy in behind:
            if rows[cy][cx] != mark:
                break
            back += 1
        for cx, cy in ahead:
            if rows[cy][cx] != mark:
                break
            forth += 1
        if back + 1 + forth >= run:
            lines += ((*reversed(behind[:back]), (x, y), *ahead[:forth]),)
    return lines
