"""The base class of all rules."""

from collections.abc import Sequence
from typing import Any, ClassVar

from noughts.rules._board import Board
from noughts.rules._grid import filled, lines_through, moves_in_row
from noughts.rules._new_hooks import overrides
from noughts.rules._shortcut import Shortcut
from noughts.rules._values import EMPTY, Cell, Line, Move, Outcome, Region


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
    max_moves: ClassVar[int] = 300
    """Where `play` is overridden, a game is drawn after this many moves."""

    _overrides_play: ClassVar[bool] = False
    _overrides_faint: ClassVar[bool] = False
    _shortcut: ClassVar[Shortcut | None] = None
    """It is not inherited, since a subclass may have other rules."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._overrides_play = overrides(cls, Variant, "play")
        cls._overrides_faint = overrides(cls, Variant, "faint")
        cls._shortcut = vars(cls).get("_shortcut")

    def start(self) -> Board:
        """The board before the first move."""
        board = Board(self, [EMPTY * self.width] * self.height)
        if self._shortcut and not vars(self):  # An instance may have been given another size.
            board._rows, board._moves, board._state = self._shortcut.start()
        return board

    def moves(self, board: Board) -> list[Move]:
        """The legal moves on an unfinished board: X for seat 0, O for seat 1, on any empty cell."""
        moves: list[Move] = []
        mark, y = "XO"[board._turn], 0
        for row in board._rows:
            moves += moves_in_row(row, y, mark)
            y += 1  # noqa: SIM113 (`enumerate` makes a game of classic slower)
        return moves

    def play(self, board: Board, move: Move) -> Board:
        """The board after a legal move: its mark is on its cell, and the other seat is to move.

        An override may return any rows of the same size, either seat to move, and a memo.
        """
        return Board(self, filled(board._rows, *move), 1 - board._turn, move, board._memo)

    def outcome(self, board: Board) -> Outcome | None:
        """A win for the seat that just completed a line, else `None`, also on a full board."""
        lines = self.lines(board)
        return Outcome(board._mover, lines) if lines else None

    def regions(self, board: Board) -> Sequence[Region]:
        """Rectangles for clients to outline and stamp."""
        return ()

    def faint(self, board: Board) -> Sequence[Cell]:
        """The cells whose marks clients draw faint, such as one that is about to go."""
        return ()

    def lines(self, board: Board) -> tuple[Line, ...]:
        """The lines of `run` or more equal marks through the last move (anywhere, without one)."""
        if (last := board._last) is not None:
            return lines_through(board._rows, last.x, last.y, self.run)
        found = (
            line
            for y, row in enumerate(board.rows)
            for x, mark in enumerate(row)
            if mark != EMPTY
            for line in lines_through(board.rows, x, y, self.run)
        )
        return tuple(dict.fromkeys(found))

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))
