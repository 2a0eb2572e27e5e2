"""What a move did to a board, in terms that a client can draw and announce without the rules."""

from typing import Literal, NamedTuple

from noughts.rules._board import Board
from noughts.rules._values import EMPTY, Cell, Move


class Effect(NamedTuple):
    action: Literal["place", "lift", "slide", "choose"]
    """What happened on the move's own cell. After `choose`, no mark has arrived there."""
    origin: Cell | None = None
    """Where a mark that slid came from."""
    removed: tuple[Move, ...] = ()
    """The marks that went, other than one that was lifted or slid."""
    added: tuple[Move, ...] = ()
    """The marks that appeared on other cells. One that replaced another is in both."""


_PLAIN = Effect("place")


def effect_of(
    before: Board, move: Move, after: Board, earlier_move: Move | None, earlier: Effect | None
) -> Effect | None:
    """`None` if the move only put its mark on an empty cell. `earlier` is of the move before."""
    removed: dict[Cell, Move] = {}
    added: dict[Cell, Move] = {}
    for y, (old_row, new_row) in enumerate(zip(before.rows, after.rows, strict=True)):
        if old_row != new_row:
            for x, (old, new) in enumerate(zip(old_row, new_row, strict=True)):
                if EMPTY != old != new:
                    removed[x, y] = Move(x, y, old)
                if EMPTY != new != old:
                    added[x, y] = Move(x, y, new)
    cell = move.x, move.y
    # Another mark may have fallen into the cell of one that was taken out.
    if cell not in added or (cell in removed and after[cell] != move.mark):
        # A variant may leave a lifted mark in the rows, or take it out until it is put down.
        is_alone = not added and removed.keys() <= {cell}
        if before[cell] != EMPTY and after.turn == before.turn and is_alone and not after.outcome:
            return Effect("lift")
        return Effect("choose", None, (*removed.values(),), (*added.values(),))
    del added[cell]
    if earlier and earlier_move and earlier.action == "lift":
        origin = earlier_move.x, earlier_move.y
        if after[origin] == EMPTY:
            removed.pop(origin, None)
            return Effect("slide", origin, (*removed.values(),), (*added.values(),))
    effect = Effect("place", None, (*removed.values(),), (*added.values(),))
    return None if effect == _PLAIN and after[cell] == move.mark else effect
