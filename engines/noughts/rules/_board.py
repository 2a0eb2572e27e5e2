"""An immutable position."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable, Iterable
from contextlib import suppress
from operator import index
from typing import TYPE_CHECKING, Any, cast

from noughts.rules._grid import filled
from noughts.rules._values import EMPTY, Move, Outcome

if TYPE_CHECKING:
    from noughts.rules._variant import Variant

_DRAW = Outcome(None)
_new = object.__new__

_Pickled = tuple[dict[str, Any] | None, dict[str, Any]]


class IllegalMove(ValueError):
    """The move cannot be played on this board. The message says why."""


class BrokenRules(RuntimeError):
    """A variant's hook gave an answer that no game can go on from."""


def _plain(move: Move) -> Move:
    """The move in Python's own types, where a variant has made it from numpy's."""
    x, y, mark = move
    return Move(index(x), index(y), str(mark) if isinstance(mark, str) else mark)


class Board:
    """A position in a game: immutable, hashable, and judged by its variant.

    Boards are equal by variant, rows, turn and memo, and by `last` where the variant sets
    `uses_last`.
    """

    __slots__ = (
        "_last",
        "_memo",
        "_mover",
        "_moves",
        "_outcome",
        "_rows",
        "_state",
        "_turn",
        "_variant",
    )

    def __init__(
        self,
        variant: Variant,
        rows: Iterable[str],
        turn: int = 0,
        last: Move | None = None,
        memo: Hashable = None,
    ) -> None:
        self._variant = variant
        self._rows = tuple(rows)
        self._turn = turn
        self._last = last
        self._memo = memo
        self._mover = 1 - turn  # The seat that made `last`. `play` corrects it for an extra move.
        self._moves: tuple[Move, ...] | None = None
        self._outcome: Outcome | None = None
        self._state: Any = None  # That of the variant's shortcut, if it has one.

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
    def memo(self) -> Any:
        """What the variant remembers that the rows do not show: any hashable value, or `None`."""
        return self._memo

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
        moves = self._judge() if self._moves is None else self._moves
        try:
            place = moves.index(move)
        except ValueError:
            raise IllegalMove(self._objection(move)) from None
        # The variant's own move: what was passed may only equal it, as (1.0, 1, "X") would.
        move, variant = moves[place], self._variant
        if self._state is None:
            return self._by_hooks(move)
        after = _new(Board)  # A call of `__init__` would be a fifth of a move's cost.
        after._rows, after._moves, after._state = variant._shortcut.advance(  # type: ignore[union-attr]
            self._state, self._rows, move, place
        )
        after._variant, after._last = variant, move
        after._mover, after._turn = self._turn, 1 - self._turn
        after._memo = after._outcome = None
        return after

    def __getitem__(self, cell: tuple[int, int]) -> str | None:
        """The mark at `board[x, y]`: `EMPTY` if it has none, `None` off the board."""
        x, y = cell
        rows = self._rows
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        variant = self._variant
        return (
            self._rows == other._rows
            and self._turn == other._turn
            and self._memo == other._memo
            and (variant is other._variant or variant == other._variant)
            and (not variant.uses_last or self._last == other._last)
            # Where either seat could have completed the same line, it matters which one did.
            and (self._mover == other._mover or self.outcome == other.outcome)
        )

    def __hash__(self) -> int:
        return hash(self._rows if self._memo is None else (self._rows, self._memo))

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def __repr__(self) -> str:
        memo = "" if self._memo is None else f", memo {self._memo!r}"
        name, rows = type(self._variant).__name__, "/".join(self._rows)
        return f"<{name} {rows}, seat {self._turn} to move{memo}>"

    def __getstate__(self) -> _Pickled:
        """Without the shortcut's state, which may lead to every other position."""
        own, slots = cast(_Pickled, super().__getstate__())
        return own, slots | {"_state": None}

    def __setstate__(self, state: _Pickled) -> None:
        """A board that the first release pickled lacks the slots that were added since."""
        own, slots = state
        added = {"_memo": None, "_mover": 1 - slots["_turn"], "_state": None}
        for name, value in (added | slots | (own or {})).items():
            setattr(self, name, value)

    def _judge(self) -> tuple[Move, ...]:
        variant = self._variant
        outcome = variant.outcome(self)
        moves = tuple(variant.moves(self)) if outcome is None else ()
        if not moves:
            self._outcome = _DRAW if outcome is None else outcome
        elif not (type(first := moves[0]) is Move and type(first.x) is type(first.y) is int):
            with suppress(TypeError, ValueError):  # `noughts plugins check` says what is wrong.
                moves = tuple(map(_plain, moves))
        self._moves = moves
        return moves

    def _by_hooks(self, move: Move) -> Board:
        x, y, mark = move
        if type(move) is not Move or type(x) is not int or type(y) is not int:
            x, y, mark = move = _plain(move)
        variant = self._variant
        if variant._overrides_play:
            return self._checked(variant.play(self, move))
        rows = self._rows
        if x < 0 or not 0 <= y < len(rows) or rows[y][x : x + 1] != EMPTY:
            # Not the player's fault, and if it were played the game might never end.
            raise BrokenRules(f"The variant allows {move}, which is not on an empty cell.")
        return Board(variant, filled(rows, x, y, mark), 1 - self._turn, move, self._memo)

    def _checked(self, after: Board) -> Board:
        """What a variant's own `play` returned, if the game can go on from it."""
        if not isinstance(after, Board):
            raise BrokenRules(f"play() must return a Board, not {reprlib.repr(after)}.")
        rows = after._rows
        is_plain = {*map(type, rows)} == {str} and type(after._turn) is int
        if not is_plain and not all(isinstance(row, str) for row in rows):
            raise BrokenRules(f"play() must give each row as a string, not {reprlib.repr(rows)}.")
        if [*map(len, rows)] != [*map(len, self._rows)]:
            raise BrokenRules("play() must not change the size of the board.")
        if after._turn not in (0, 1):
            raise BrokenRules(f"play() must give the turn to seat 0 or 1, not {after._turn!r}.")
        if after._mover != self._turn or not is_plain:
            # A new board, because the variant may keep this one or have judged it.
            after = Board(
                after._variant, map(str, rows), int(after._turn), after._last, after._memo
            )
            after._mover = self._turn
        return after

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
        names_marks = self._variant._overrides_play and any(
            self[m.x, m.y] != EMPTY for m in self.moves
        )
        if self[x, y] != EMPTY and not names_marks:
            return f"The cell ({x}, {y}) is already taken."
        if marks := [m.mark for m in self.moves if (m.x, m.y) == (x, y)]:
            return f"The mark for ({x}, {y}) must be {' or '.join(marks)}, not {mark!r}."
        return f"The rules do not allow a move at ({x}, {y}) now."
