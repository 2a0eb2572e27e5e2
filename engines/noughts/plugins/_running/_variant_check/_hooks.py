"""What a variant's hooks must say of one board."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from noughts.rules import EMPTY, Board, Cell, Move, Outcome, Region, Variant
from noughts.rules._progress import only_fills

DIFFERENT = "its hooks gave different answers for the same board"


class Breach(Exception):
    """Its message follows "The variant is at fault:"."""


def check_start(variant: Variant, board: Board) -> None:
    width, height = variant.width, variant.height
    if [len(row) for row in board.rows] != [width] * height:
        raise Breach(f"start() must give {height} rows of {width} cells, as height and width say")
    if board.turn != 0 or board.variant != variant:
        raise Breach("start() must give a Board of this variant with seat 0 to move")
    if any(variant.start() != board for _ in range(5)):
        raise Breach("start() must give the same board every time")
    if variant.outcome(board) is not None or variant.moves(board) in ([], ()):
        raise Breach("the game is over before the first move")


def check_board(variant: Variant, board: Board) -> object:
    """Check what each hook says of the board, and return all of it."""
    outcome = variant.outcome(board)
    if outcome is not None:
        if not isinstance(outcome, Outcome):
            raise Breach(f"outcome() must return an Outcome or None, not {outcome!r}")
        if outcome.winner not in (0, 1, None):
            raise Breach(f"the winner must be a seat (0 or 1) or None, not {outcome.winner!r}")
        if any(board[cell] is None for line in outcome.lines for cell in line):
            raise Breach(f"outcome() gave a line that leaves the board: {outcome.lines}")
    moves = [] if outcome else _listed(variant.moves(board), Move, "moves")
    for move in moves:
        if not all(map(_is_whole, move[:2])):
            raise Breach(f"moves() gave {move}, but x and y must be whole numbers")
        if board[move.x, move.y] is None:
            raise Breach(f"moves() gave {move}, which is off the board")
        if board[move.x, move.y] != EMPTY and only_fills(variant):
            raise Breach(
                f"moves() gave {move} on a taken cell, so a game might never end; "
                "only a variant that overrides play(self, board, move) may do that"
            )
        if not (isinstance(move.mark, str) and len(move.mark) == 1 and move.mark not in ". "):
            raise Breach(f"moves() gave {move}, but a mark is one character, such as 'X'")
    if len(set(moves)) < len(moves):
        raise Breach("moves() gave the same move twice")
    free = {move[:2] for move in moves if board[move.x, move.y] == EMPTY}
    if variant.falls and len({x for x, _ in free}) < len(free):
        raise Breach("it sets falls, but moves() gave two empty cells in one column")
    regions = _listed(variant.regions(board), Region, "regions")
    for r in regions:
        corners = board[r.x, r.y], board[r.x + r.width - 1, r.y + r.height - 1]
        if None in corners or min(r.width, r.height) < 1:
            raise Breach(f"regions() gave {r}, which is not a part of the board")
    return outcome, moves, regions, _faint(variant, board) if moves else []


def _faint(variant: Variant, board: Board) -> list[Cell]:
    if not variant._overrides_faint:
        return []
    cells = []
    for cell in _listed(variant.faint(board), object, "faint", "cells (x, y)"):
        try:
            x, y = cell
        except (TypeError, ValueError):
            x = y = None
        if not (_is_whole(x) and _is_whole(y)):
            raise Breach(f"faint() must return a list of cells (x, y), but it has {cell!r} in it")
        if board[x, y] is None:
            raise Breach(f"faint() gave ({x}, {y}), which is off the board")
        cells.append((x, y))
    return cells


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _listed(answer: Any, kind: type, hook: str, plural: str = "") -> list[Any]:
    try:
        iterator = iter(answer)
    except TypeError:
        wanted = plural or kind.__name__
        raise Breach(f"{hook}() must return a list of {wanted}, not {answer!r}") from None
    items = list(iterator)
    for item in items:
        if not isinstance(item, kind):
            raise Breach(f"{hook}() gave {item!r}, which is not a {kind.__name__}")
    return items


def check_last(variant: Variant, board: Board, history: Sequence[Move], move: Move) -> None:
    """Boards that differ only in `last` count as one position, unless the variant says not."""
    if variant.uses_last or len(history) < 3:
        return

    def answers(last: Move | None) -> object:
        twin = Board(variant, board.rows, board.turn, last, board.memo)
        if only_fills(variant):
            return set(twin.moves)
        # Not `twin.moves`: here a line may stand that did not end the game.
        moves = set(variant.moves(twin))
        after = variant.play(twin, move) if move in moves else twin
        return moves, after.rows, after.turn, after.memo

    usual = set(board.moves) if only_fills(variant) else answers(board.last)
    if answers(history[-3]) != usual:
        if answers(board.last) != usual:
            raise Breach(DIFFERENT)
        raise Breach("its rules depend on board.last, so it must set uses_last = True")
