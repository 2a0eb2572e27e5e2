"""What a variant's own `play` must keep to, beyond what `Board.play` refuses in every game."""

import reprlib

from noughts.plugins._running._variant_check._hooks import Breach
from noughts.rules import Board, Move, Variant
from noughts.rules._board import BrokenRules

_short = reprlib.Repr()
_short.maxother = _short.maxstring = 80
_short.maxtuple = _short.maxlist = 12
shown = _short.repr


def check_play(variant: Variant, board: Board, move: Move, earlier: Board | None = None) -> Board:
    """Return the board after `move`. `earlier` is what the same move gave before."""
    call, before = f"play() with {move}", _contents(board)
    after = variant.play(board, move)
    if _contents(board) != before:
        raise Breach(f"{call} changed the board that it was given, or its memo; make a new one")
    try:
        board._checked(after)
    except BrokenRules as error:
        is_helper = after is not None and not isinstance(after, Board)
        cure = " If it is a helper and not the hook, rename it." if is_helper else ""
        raise Breach(f"After {move}: {error}{cure}") from None
    if not isinstance(after.variant, Variant) or after.variant != variant:
        raise Breach(f"{call} gave a Board of another variant; write Board(self, ...)")
    if not isinstance(after.last, Move) or after.last != move:
        raise Breach(
            f"{call} gave a Board whose last is {shown(after.last)}; "
            "write Board(self, rows, turn, move)"
        )
    again = variant.play(board, move) if earlier is None else earlier
    if not isinstance(again, Board) or (again.rows, again.turn) != (after.rows, after.turn):
        raise Breach(f"{call} gave two different boards; it may use no chance and keep no state")
    check_memo(call, after, again)
    return after


def check_memo(call: str, board: Board, again: Board) -> None:
    """Both boards came from the same call. Repetitions and the solver rely on their being equal."""
    memo, other = board.memo, again.memo
    try:
        is_stable = hash(memo) == hash(other) == hash(memo) and memo == other
    except TypeError:
        raise Breach(
            f"{call} gave the memo {shown(memo)}, which is not hashable; "
            "use a tuple for a list, and a frozenset for a set"
        ) from None
    if not is_stable:
        raise Breach(
            f"{call} gave the memo {shown(memo)} and then {shown(other)}, which must be equal and "
            "have one hash; make it of numbers, strings and tuples that depend on the board alone"
        )


def _contents(board: Board) -> object:
    return board.rows, board.turn, board.last, hash(board.memo), repr(board.memo)


def has_unjudged_line(board: Board) -> bool:
    """Whether the default `outcome` has missed a line, or given a win for another mark's."""
    variant, last = board.variant, board.last
    if type(variant).outcome is not Variant.outcome or last is None:
        return False
    if end := board.outcome:
        return bool(end.lines) and board[last.x, last.y] != last.mark
    return bool(variant.lines(Board(variant, board.rows, board.turn, None, board.memo)))
