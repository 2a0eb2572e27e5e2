"""What the legal moves of a position point at: empty cells, or marks on the board."""

from noughts.protocol import events
from noughts.rules import EMPTY, Cell, Move


def lifted(state: events.Game) -> Move | None:
    """The mark that the player to move has lifted, and has yet to put down."""
    is_lift = state.effect and state.effect.action == "lift" and state.history
    return state.history[-1] if is_lift and not state.outcome else None


def is_taken(state: events.Game, cell: Cell) -> bool:
    return state.rows[cell[1]][cell[0]] != EMPTY


def must_pick_a_mark(state: events.Game) -> bool:
    """Whether every legal move names a mark that is on the board."""
    return bool(state.legal) and all(is_taken(state, move[:2]) for move in state.legal)


def open_cells(state: events.Game, *, falls: bool) -> frozenset[Cell]:
    """The legal cells that a player could not guess. The empty ones count only if some are not."""
    cells = frozenset(move[:2] for move in state.legal)
    marks = frozenset(cell for cell in cells if is_taken(state, cell))
    is_free = len(cells - marks) == "".join(state.rows).count(EMPTY)
    return marks if (falls or is_free) and not lifted(state) else cells


def objection(state: events.Game, cell: Cell, *, falls: bool) -> str:
    """Why a cell that has no legal move cannot be played."""
    if held := lifted(state):
        if held[:2] == cell:
            return "That mark is lifted. Choose where it goes."
        return "The lifted mark cannot go there."
    if must_pick_a_mark(state):
        return "You cannot pick that mark." if is_taken(state, cell) else "Pick a mark first."
    if falls:
        return "That column is full."
    return "That cell is taken." if is_taken(state, cell) else "You cannot play there now."
