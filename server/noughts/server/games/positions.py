"""Boards with all their hooks' answers worked out, checked, and ready to send.

Variants are plugins, so this is the one place where the server calls their code.
"""

import logging
from collections.abc import Sequence

from noughts.plugins import Registry, VariantFailed
from noughts.protocol import Refused
from noughts.rules import Board, IllegalMove, Line, Move, Region, Variant

log = logging.getLogger("noughts.games")

_SMALL = 9
"""Boards of up to this many cells recur across games, so their positions are shared."""
_MOST_SHARED = 30_000


class Position:
    __slots__ = ("_after", "_board", "_shared", "legal", "outcome", "regions", "rows", "value")

    def __init__(self, board: Board, shared: "dict[Board, Position]") -> None:
        self._board = board
        self._shared = shared
        self._after: dict[Move, Position] = {}
        self.rows = board.rows
        self.value: tuple[int | None, int] | None = None
        """The solver's winner and moves to go, once it has been asked."""
        self.outcome: tuple[int | None, tuple[Line, ...]] | None = None
        try:
            self.legal = board.moves
            self.regions = _regions(board)
            for x, y, mark in self.legal:
                if type(x) is not int or type(y) is not int or type(mark) is not str:
                    raise TypeError(f"{(x, y, mark)!r} is not a move")
            if end := board.outcome:
                lines = tuple(tuple((int(x), int(y)) for x, y in line) for line in end.lines)
                self.outcome = {None: None, 0: 0, 1: 1}[end.winner], lines
        except (Exception, SystemExit) as error:
            raise _failure(board.variant, error) from error

    def choose(self, x: int, y: int, mark: str | None) -> Move:
        """The legal move that a player means, or a refusal that says why there is none."""
        fits = [move for move in self.legal if move[0] == x and move[1] == y]
        if mark is None:
            if len(fits) == 1:
                return fits[0]
            if fits:
                marks = " or ".join(move[2] for move in fits)
                raise Refused("illegal_move", f"Choose a mark for this cell: {marks}.")
        else:
            for spelling in spellings(mark):
                for move in fits:
                    if move[2] == spelling:
                        return move
        try:
            self._board.play(Move(x, y, mark or ""))
        except IllegalMove as illegal:
            raise Refused("illegal_move", str(illegal)) from None
        raise AssertionError("a legal move was not among the legal moves")

    def after(self, move: Move) -> "Position":
        if (position := self._after.get(move)) is None:
            try:
                board = self._board.play(move)
            except Exception as error:
                raise _failure(self._board.variant, error) from error
            position = _position(board, self._shared)
            if self._shared.get(board) is not position:
                self._after.clear()  # Unshared positions are remembered one at a time.
            self._after[move] = position
        return position


class Positions:
    def __init__(self, registry: Registry) -> None:
        self._variants = {name: plugin.variant for name, plugin in registry.variants.items()}
        self._shared: dict[Board, Position] = {}
        self._starts: dict[str, Position] = {}

    def at(self, variant: str, history: Sequence[Move]) -> Position | None:
        """The position after `history`; `None` if the variant is missing or its hooks fail."""
        if not history and variant in self._starts:
            return self._starts[variant]
        try:
            board = self._board(variant, history)
            position = None if board is None else _position(board, self._shared)
        except VariantFailed:
            return None
        if position and not history:
            self._starts[variant] = position
        return position

    def picture(
        self, variant: str, history: Sequence[Move]
    ) -> tuple[tuple[str, ...], tuple[Region, ...]]:
        """Just the rows and regions, which is all that a list or a replay needs."""
        try:
            board = self._board(variant, history)
            return ((), ()) if board is None else (board.rows, _regions(board))
        except (Exception, SystemExit):
            return (), ()

    def missing(self, variant: str) -> Refused:
        """The refusal for a game that has no position."""
        if variant in self._variants:
            return Refused("unavailable", f"The rules of the variant {variant!r} are failing.")
        return Refused(
            "not_found", f"This game needs the plugin {variant!r}, which is not installed."
        )

    def _board(self, name: str, history: Sequence[Move]) -> Board | None:
        # Each move fills one cell, so no hook has to run for the positions on the way.
        if (variant := self._variants.get(name)) is None:
            return None
        try:
            cells = [list(row) for row in variant.start().rows]
            for x, y, mark in history:
                cells[y][x] = mark
            last = history[-1] if history else None
            return Board(variant, map("".join, cells), len(history) & 1, last)
        except (Exception, SystemExit) as error:
            raise _failure(variant, error) from error


def spellings(mark: str) -> tuple[str, str]:
    """A mark as it was sent, and as it was probably meant."""
    return mark, mark.strip().upper().replace("0", "O")


def _position(board: Board, shared: dict[Board, Position]) -> Position:
    if (position := shared.get(board)) is None:
        position = Position(board, shared)
        if sum(map(len, board.rows)) <= _SMALL and len(shared) < _MOST_SHARED:
            shared[board] = position
    return position


def _regions(board: Board) -> tuple[Region, ...]:
    regions = (Region(*region) for region in board.variant.regions(board))
    return tuple(
        Region(int(x), int(y), int(width), int(height), None if mark is None else str(mark))
        for x, y, width, height, mark in regions
    )


def _failure(variant: Variant, error: BaseException) -> VariantFailed:
    name = type(variant).__name__
    log.error("A hook of the variant %s failed", name, exc_info=error)
    return VariantFailed(f"{name}: {error!r}")
