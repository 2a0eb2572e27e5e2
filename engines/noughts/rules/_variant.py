"""The base class of all rules."""

from collections.abc import Sequence
from functools import cache
from typing import ClassVar

from noughts.rules._board import Board
from noughts.rules._values import EMPTY, Cell, Line, Move, Outcome, Region

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Variant:
    """The rules of a game. As it stands it is classic tic-tac-toe; override what differs.

    A subclass's docstring is shown to players: its first line as the description, and the rest
    as how to play. A variant keeps no state, and its hooks depend on the board alone.
    """

    title: ClassVar[str | None] = None
    """The name that players see. It is not inherited; the default is made from the plugin's."""
    width: ClassVar[int] = 3
    height: ClassVar[int] = 3
    run: ClassVar[int] = 3
    """How many equal marks in a row make a line."""
    falls: ClassVar[bool] = False
    """Tells clients that a click anywhere in a column will do."""
    uses_last: ClassVar[bool] = False
    """Must be set if the legal moves or the result depend on `board.last`."""

    def start(self) -> Board:
        """The board before the first move."""
        return Board(self, [EMPTY * self.width] * self.height)

    def moves(self, board: Board) -> list[Move]:
        """The legal moves on an unfinished board: X for seat 0, O for seat 1, on any empty cell."""
        grid = _grid(self.width, self.height, "XO"[board.turn])
        return [move for move, cell in zip(grid, "".join(board.rows), strict=True) if cell == EMPTY]

    def outcome(self, board: Board) -> Outcome | None:
        """A win for the seat that just completed a line, else `None`, also on a full board."""
        lines = self.lines(board)
        return Outcome(1 - board.turn, lines) if lines else None

    def regions(self, board: Board) -> Sequence[Region]:
        """Rectangles for clients to outline and stamp."""
        return ()

    def lines(self, board: Board) -> tuple[Line, ...]:
        """The lines of `run` or more equal marks through the last move (anywhere, without one)."""
        if board.last is not None:
            return _lines_through(board.rows, board.last.x, board.last.y, self.run)
        found = (
            line
            for y, row in enumerate(board.rows)
            for x, mark in enumerate(row)
            if mark != EMPTY
            for line in _lines_through(board.rows, x, y, self.run)
        )
        return tuple(dict.fromkeys(found))

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))


@cache
def _grid(width: int, height: int, mark: str) -> tuple[Move, ...]:
    return tuple(Move(x, y, mark) for y in range(height) for x in range(width))


@cache
def _rays(
    width: int, height: int, x: int, y: int, run: int
) -> tuple[tuple[tuple[Cell, ...], tuple[Cell, ...]], ...]:
    """For each direction with room for a line, the cells behind (x, y) and those ahead of it."""

    def ray(dx: int, dy: int) -> tuple[Cell, ...]:
        cells = ((x + dx * n, y + dy * n) for n in range(1, max(width, height)))
        return tuple((cx, cy) for cx, cy in cells if 0 <= cx < width and 0 <= cy < height)

    pairs = ((ray(-dx, -dy), ray(dx, dy)) for dx, dy in _DIRECTIONS)
    return tuple(pair for pair in pairs if len(pair[0]) + 1 + len(pair[1]) >= run)


def _lines_through(rows: tuple[str, ...], x: int, y: int, run: int) -> tuple[Line, ...]:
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
