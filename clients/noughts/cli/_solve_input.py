"""Finding the position that a board's rows stand for, and saying why one cannot occur."""

import re
from contextlib import suppress

from noughts import ai
from noughts.ai._for_cli import Reached, is_x_against_o, marks_by_seat, positions, reach
from noughts.cli._board_text import read_rows
from noughts.cli._mistake import Mistake
from noughts.cli._move_text import place, read_last, written
from noughts.rules import EMPTY, Board, Move, Variant
from noughts.rules._for_cli import only_fills

__all__ = ["find_boards", "find_position", "read_position", "read_rows"]

_EXAMPLES = 4


def find_boards(rows: tuple[str, ...], variant: Variant) -> list[Board]:
    """The position of a solved variant with these rows; several, if the last move matters."""
    if found := [board for board in positions(variant) if board.rows == rows]:
        return found
    raise Mistake(f"That position cannot occur: {_cause(rows, variant)}.")


def read_position(text: str, variant: Variant, last: str | None) -> Reached:
    """Without `last`, a single mark in square brackets is the last move, as `ask` draws it."""
    rows, (flagged, brackets) = read_rows(text, variant), re.subn(r"\[[^\s.]\]", " ! ", text)
    if not last and brackets == 1:
        with suppress(Mistake, ValueError):
            y, x = divmod("".join(read_rows(flagged, variant)).index("!"), variant.width)
            return find_position(rows, variant, f"{x},{y}")
    return find_position(rows, variant, last)


def find_position(rows: tuple[str, ...], variant: Variant, last: str | None) -> Reached:
    """The one position of any variant with these rows. `last` is the text of `--last`."""
    move = read_last(last, rows, variant) if last else None
    if not only_fills(variant):
        return _among_positions(rows, variant, move)
    found = reach(variant, rows, move)
    if not found and move and reach(variant, rows):
        raise Mistake(f"{move.mark} at {place(variant, move)} cannot have been the last move.")
    if not found:
        raise Mistake(f"That position cannot occur: {_cause(rows, variant)}.")
    if len(found) > 1:
        lasts = [written(each.board.last) for each in found[:_EXAMPLES] if each.board.last]
        raise Mistake(
            "What may be played here depends on the last move. "
            f"Give it with --last X,Y, such as {' or '.join(lasts)}."
        )
    return found[0]


def _among_positions(rows: tuple[str, ...], variant: Variant, last: Move | None) -> Reached:
    """Where marks move, the rows show neither whose move it is nor what the rules remember."""
    if rows == variant.start().rows and not last:
        return Reached(variant.start(), ())
    if not ai.solve(variant):
        raise Mistake(
            "In this variant a board does not show whose move it is, nor what the rules remember. "
            "Give the moves from the start with --moves."
        )
    ways, found = positions(variant), find_boards(rows, variant)
    found = [board for board in found if board._mover != board.turn] or found
    if last:
        found = [board for board in found if board.last and board.last.mark == last.mark]
        found = [board for board in found if board.last == last] or found
    if last and not found:
        raise Mistake(f"{last.mark} at {place(variant, last)} cannot have been the last move.")
    if len(found) > 1:
        example = " ".join(map(written, ways[found[0]]))
        by_turn = len({board.turn for board in found}) == len(found)
        raise Mistake(
            f"Those marks are {len(found):,} different positions, by whose move it is or by what "
            f"the rules remember. Give {'the last move with --last X,Y, or ' * by_turn}"
            f"the moves from the start, such as --moves '{example}'."
        )
    return Reached(found[0], ways[found[0]])


def _cause(rows: tuple[str, ...], variant: Variant) -> str:
    cells, (first, second) = "".join(rows), marks_by_seat(variant)
    boards = positions(variant) if ai.solve(variant) else [variant.start()]
    used = first.union(second, *(row for board in boards for row in board.rows))
    marks = sorted(used - {EMPTY}, reverse=True)
    if strangers := [cell for cell in cells if cell not in (*marks, EMPTY)]:
        return f"{strangers[0]!r} is not a mark here. Use {', '.join(marks)} and {EMPTY} for empty"
    given = "".join(variant.start().rows)
    xs, os = cells.count("X"), cells.count("O")
    lead = xs - os - given.count("X") + given.count("O")
    if only_fills(variant) and is_x_against_o(variant) and lead not in (0, 1):
        return f"it has {xs} X and {os} O, but X moves first and the players take turns"
    board = Board(variant, rows)
    marked = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != EMPTY]
    if variant.falls and (floating := [(x, y) for x, y in marked if board[x, y + 1] == EMPTY]):
        return f"marks fall, but the one in column {floating[0][0] + 1} has an empty cell below it"
    lines = () if variant.regions(board) else variant.lines(board)
    owners = {rows[line[0][1]][line[0][0]] for line in lines}
    if len(owners) > 1:
        return "both X and O have a line, but the first line ends the game"
    if lines:
        return f"play went on after a line of {owners.pop()} had ended the game"
    return "no series of legal moves leads to it"
