"""An immutable position."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from contextlib import suppress
from operator import index
from typing import TYPE_CHECKING

from noughts.rules._values import EMPTY, Move, Outcome

if TYPE_CHECKING:
    from noughts.rules._variant import Variant

_DRAW = Outcome(None)


class IllegalMove(ValueError):
    """The move cannot be played on this board. The message says why."""


def _plain(move: Move) -> Move:
    """The move in Python's own types, where a variant has made it from numpy's."""
    x, y, mark = move
    return Move(index(x), index(y), str(mark) if isinstance(mark, str) else mark)


class Board:
    """A position in a game: immutable, hashable, and judged by its variant.

    Boards are equal by variant, rows and turn, and by `last` where the variant sets `uses_last`.
    """

    __slots__ = ("_last", "_moves", "_outcome", "_rows", "_turn", "_variant")

    def __init__(
        self, variant: Variant, rows: Iterable[str], turn: int = 0, last: Move | None = None
    ) -> None:
        self._variant = variant
        self._rows = tuple(rows)
        self._turn = turn
        self._last = last
        self._moves: tuple[Move, ...] | None = None
        self._outcome: Outcome | None = None

    @property
    def variant(self) -> Variant:
        """The rules in force."""
        return self._variant

    @property
    def rows(self) -> tuple[str, ...]:
        """One string for each row, from the top, with one character for each cell."""
        return self._rows

    @property
    def turn(self) -> int:
        """The seat to move: 0 or 1."""
        return self._turn

    @property
    def last(self) -> Move | None:
        """The move that led here, if it is known."""
        return self._last

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves; none once the game is over."""
        return self._judge() if self._moves is None else self._moves

    @property
    def outcome(self) -> Outcome | None:
        """The result, or `None` while the game goes on."""
        if self._moves is None:
            self._judge()
        return self._outcome

    def play(self, move: Move) -> Board:
        """Return the board after `move`, or raise `IllegalMove`."""
        moves = self.moves
        try:
            # The variant's own move: what was passed may only equal it, as (1.0, 1, "X") would.
            move = moves[moves.index(move)]
        except ValueError:
            raise IllegalMove(self._objection(move)) from None
        x, y, mark = move
        if type(move) is not Move or type(x) is not int or type(y) is not int:
            x, y, mark = move = _plain(move)
        rows = list(self._rows)
        if x < 0 or not 0 <= y < len(rows) or rows[y][x : x + 1] != EMPTY:
            # Not the player's fault, and if it were played the game might never end.
            raise RuntimeError(f"The variant allows {move}, which is not on an empty cell.")
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
        return Board(self._variant, rows, 1 - self._turn, move)

    def __getitem__(self, cell: tuple[int, int]) -> str | None:
        """The mark at `board[x, y]`: `EMPTY` if it has none, `None` off the board."""
        x, y = cell
        rows = self._rows
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (
            self._rows == other._rows
            and self._turn == other._turn
            and (self._variant is other._variant or self._variant == other._variant)
            and (not self._variant.uses_last or self._last == other._last)
        )

    def __hash__(self) -> int:
        return hash(self._rows)

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def __repr__(self) -> str:
        return f"<{type(self._variant).__name__} {'/'.join(self._rows)}, seat {self._turn} to move>"

    def _judge(self) -> tuple[Move, ...]:
        outcome = self._variant.outcome(self)
        moves = tuple(self._variant.moves(self)) if outcome is None else ()
        if moves and not (
            type(first := moves[0]) is Move and type(first.x) is type(first.y) is int
        ):
            with suppress(TypeError, ValueError):  # `noughts plugins check` says what is wrong.
                moves = tuple(map(_plain, moves))
        self._outcome = _DRAW if outcome is None and not moves else outcome
        self._moves = moves
        return moves

    def _objection(self, move: object) -> str:
        match move:
            case (int(x), int(y), str(mark)) if isinstance(move, tuple):
                pass
            case _:
                return f"{reprlib.repr(move)} is not a Move(x, y, mark)."
        if self.outcome:
            return "The game is over."
        if self[x, y] is None:
            return f"({x}, {y}) is off the {len(self._rows[0])} by {len(self._rows)} board."
        if self[x, y] != EMPTY:
            return f"The cell ({x}, {y}) is already taken."
        if marks := [m.mark for m in self.moves if (m.x, m.y) == (x, y)]:
            return f"The mark for ({x}, {y}) must be {' or '.join(marks)}, not {mark!r}."
        return f"The rules do not allow a move at ({x}, {y}) now."
